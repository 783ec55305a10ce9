// Keyboard, mouse, fingers and on-screen buttons, gathered into one input for each step of a game.

import { pointerShare } from "./dom.js";

const KEY_NAMES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space", Enter: "enter", Backspace: "backspace" };

export class Input {
  /** The keys that the game uses. Others only start play, and are left to the browser. */
  keys = new Set();
  /** The keys that a finger holds on the left and right halves of the canvas, in a game that has such keys. */
  halves = [];
  #holders = new Map(); // a physical key or a finger -> the keys that it holds
  #pressed = new Set();
  #fingers = new Map(); // what is down on the canvas, oldest first -> its place
  #hover = null;
  #tap = null; // kept until a step has seen it, however soon it was lifted
  #touch = matchMedia("(pointer: coarse)").matches;

  constructor(canvas, isOnScreen) {
    let tabbing = false; // someone who moves through the page with Tab needs its controls to take keys
    addEventListener("pointerdown", ({ pointerType }) => {
      tabbing = false;
      this.#touch = pointerType === "touch";
    });
    addEventListener("keydown", (event) => {
      tabbing ||= event.key === "Tab";
      if (["Enter", "Escape"].includes(event.key) && event.target.matches?.("select")) tabbing = false;
      const key = KEY_NAMES[event.key] ?? event.key?.toLowerCase();
      if (!key || !isOnScreen() || belongsToPage(event, tabbing)) return;
      if (!this.keys.has(key)) return this.press(key);
      event.preventDefault();
      canvas.focus({ preventScroll: true });
      if (!event.repeat) this.hold(event.code, [key]);
    });
    addEventListener("keyup", (event) => this.#holders.delete(event.code));
    // A key that is let go elsewhere sends no keyup here.
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());

    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#place(event.pointerId, (this.#tap = pointerShare(event)));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#place(event.pointerId, pointerShare(event));
      if (event.pointerType !== "touch") this.#hover = pointerShare(event);
    });
    canvas.addEventListener("pointerleave", () => (this.#hover = null));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => {
        this.#fingers.delete(event.pointerId);
        this.#holders.delete(event.pointerId);
      });
    }
  }

  /** Replaces the keys that a physical key or a finger holds. */
  hold(holder, keys) {
    for (const key of keys) if (!this.#holders.get(holder)?.includes(key)) this.press(key);
    this.#holders.set(holder, keys);
  }

  get held() {
    return [...this.#holders.values()].flat();
  }

  press(key) {
    this.#pressed.add(key);
  }

  release() {
    this.#holders.clear();
    this.#pressed.clear();
    this.#fingers.clear();
    this.#tap = null;
  }

  take() {
    const down = [...this.#fingers.values()].at(-1) ?? this.#tap;
    const taken = { held: this.held, pressed: [...this.#pressed], pointer: down ?? this.#hover, down: !!down, touch: this.#touch };
    this.#pressed.clear();
    this.#tap = null;
    return taken;
  }

  #place(finger, place) {
    this.#fingers.set(finger, place);
    if (this.halves.length) this.hold(finger, [this.halves[place[0] < 0.5 ? 0 : 1]]);
  }
}

function belongsToPage({ target, key, ctrlKey, metaKey, altKey }, tabbing) {
  if (ctrlKey || metaKey || altKey) return true;
  if (target.closest?.("#playground")) return target.getBoundingClientRect().top < innerHeight;
  if (!tabbing) return false;
  return target.matches?.(key === " " || key === "Enter" ? "a, button, input, select" : "select");
}
