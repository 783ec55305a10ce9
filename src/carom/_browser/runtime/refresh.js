// `carom build` adds this to index.html. After a new upload, it replaces what the browser has cached of the old one.
(async () => {
  const listing = new URL("carom-files.json", location);
  const now = await (await fetch(listing, { cache: "no-cache" })).json();
  const before = JSON.parse(localStorage.getItem(listing)) ?? now;
  // The loader puts a hash in the address of the runtime's other files.
  const unversioned = (path) => !path.startsWith("runtime/") || path === "runtime/carom.js";
  const changed = Object.keys(now).filter((path) => unversioned(path) && path in before && before[path] !== now[path]);
  const address = (path) => path.replace(/[%?#]/g, encodeURIComponent);
  await Promise.all(changed.map(async (path) => (await fetch(address(path), { cache: "reload" })).blob()));
  localStorage.setItem(listing, JSON.stringify(now));
  if (changed.length) location.reload();
})().catch((error) => console.warn("Could not check for a new version of the game.", error));
