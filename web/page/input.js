// Keyboard, mouse, fingers and on-screen buttons, gathered into one input for each step of a game.

import { pointerShare } from "./dom.js";

const KEY_NAMES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space", Enter: "enter" };

export class Input {
  /** The keys that the game uses. Others are left to the browser. */
  keys = new Set();
  #holders = new Map(); // a physical key or a finger -> the key that it holds
  #pressed = new Set();
  #fingers = new Map(); // what is down on the canvas, oldest first -> its place
  #hover = null;
  #tap = null; // kept until a step has seen it, however soon it was lifted

  constructor(canvas, isOnScreen) {
    addEventListener("keydown", (event) => {
      const key = KEY_NAMES[event.key] ?? event.key?.toLowerCase();
      if (!this.keys.has(key) || !isOnScreen() || belongsToPage(event, canvas)) return;
      event.preventDefault();
      if (!event.repeat) this.#hold(event.code, key);
    });
    addEventListener("keyup", (event) => this.#holders.delete(event.code));
    // A key that is let go elsewhere sends no keyup here.
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());

    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, (this.#tap = pointerShare(event)));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#fingers.set(event.pointerId, pointerShare(event));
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

  /** Makes the button hold `key` while it is touched. */
  bind(button, key) {
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      button.classList.add("held");
      this.#hold(event.pointerId, key);
    });
    button.addEventListener("lostpointercapture", () => button.classList.remove("held"));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("click", (event) => event.detail === 0 && this.press(key)); // from a keyboard or screen reader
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
    const taken = { held: [...this.#holders.values()], pressed: [...this.#pressed], pointer: down ?? this.#hover, down: !!down };
    this.#pressed.clear();
    this.#tap = null;
    return taken;
  }

  #hold(holder, key) {
    this.#holders.set(holder, key);
    this.press(key);
  }
}

function belongsToPage(event, canvas) {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (event.target === canvas) return false;
  if (event.target.matches?.("select, canvas, [type=range]")) return true;
  return (event.key === " " || event.key === "Enter") && !!event.target.matches?.("a, button, input");
}
