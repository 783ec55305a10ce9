export function element(id) {
  return document.getElementById(id);
}

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Calls `onChange(seen)` whenever a fifth of an element comes into view or leaves it. */
export function watch(target, onChange) {
  const share = 0.2;
  new IntersectionObserver((entries) => onChange(entries.at(-1).intersectionRatio >= share), { threshold: share }).observe(target);
}

/** Where a pointer is on its element, from 0 to 1 on each axis. */
export function pointerShare(event) {
  const box = event.currentTarget.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}
