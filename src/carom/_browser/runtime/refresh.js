// `carom build` adds this to index.html. After a new upload, it replaces what the browser has cached of the old one.
// The build also defines PAGE, which is what the listing of its own upload gives for index.html.

const PATIENCE_MS = 3000;
const DOUBT = "?"; // follows a file's checksum in the record, until the browser's copy is seen to match it
const LOADER = "runtime/carom.js"; // a worker may load it, unseen by the page
const listing = new URL("carom-files.json", location);
const address = (path) => new URL(path.replace(/[%?#:]/g, encodeURIComponent), listing).href;
const pause = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
const recall = () => JSON.parse(localStorage.getItem(listing));
const remember = (paths) => localStorage.setItem(listing, JSON.stringify({ ...recall(), ...paths }));

// The page reloads only before play. Play begins when the loader says so, or else at a touch or after a short time.
let [loading, playing] = [false, false];
const guessThatPlayBegins = () => (playing ||= !loading);
for (const type of ["keydown", "pointerdown"]) addEventListener(type, guessThatPlayBegins, true);
pause().then(guessThatPlayBegins);

const checked = check().catch((error) => console.warn("Could not check for a new version of the game.", error));

/** Resolves as `start` does, once the check has ended or has had its time. */
globalThis.caromRefresh = async (start) => {
  loading = true;
  const started = await start;
  await Promise.race([checked, pause()]);
  playing = true;
  return started;
};

async function check() {
  const files = await (await fetch(listing, { cache: "no-cache" })).json();
  // The loader checks the runtime's other files itself.
  const paths = Object.keys(files).filter((path) => path === LOADER || !/^(runtime\/|index\.html$)/.test(path));
  // A page that is still old after a reload must wait for the upload to end.
  const isOld = files["index.html"] !== PAGE && performance.getEntriesByType("navigation")[0]?.type !== "reload";
  const replaced = recall() ? await renewFiles(paths, files, recall()) : recordFirstVisit(paths, files);
  if (playing || !(isOld || replaced)) return;
  location.reload();
  await (caromRefresh.reloading = new Promise(() => {})); // the old page must not start meanwhile
}

/** Resolves to whether any cached file was replaced. */
async function renewFiles(paths, files, before) {
  const record = {};
  let replaced = false;
  const matches = async (path, cache) => {
    const bytes = await fetch(address(path), { cache }).then((response) => response.arrayBuffer()).catch(() => null);
    return bytes !== null && new Checksum().add(new Uint8Array(bytes)).text === files[path];
  };
  // A copy that does not match is no error: the upload may be under way, or the host may rewrite the file.
  const renew = async (path) => {
    const [known, wanted] = [before[path] ?? files[path], files[path]];
    const changed = !known.startsWith(wanted);
    record[path] = wanted;
    if (known === wanted || (!changed && (await matches(path, "force-cache")))) return;
    const good = await matches(path, changed ? "reload" : "no-cache");
    if (!good) record[path] += DOUBT;
    replaced ||= changed || good;
  };
  await Promise.all(paths.map(renew));
  remember(record);
  return replaced;
}

/** This visit may have come during an upload, so the next one checks each file that this one loads. */
function recordFirstVisit(paths, files) {
  const doubted = (path) => [path, files[path] + DOUBT];
  remember(Object.fromEntries(paths.map((path) => (path === LOADER ? doubted(path) : [path, files[path]]))));
  const byAddress = new Map(paths.map((path) => [address(path), path]));
  new PerformanceObserver((loads) => {
    const loaded = loads.getEntries().map(({ name }) => byAddress.get(name));
    remember(Object.fromEntries(loaded.filter(Boolean).map(doubted)));
  }).observe({ type: "resource", buffered: true });
}
