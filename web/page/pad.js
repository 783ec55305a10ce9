// The touch buttons under one thumb. The thumb holds whichever is nearest, so it can slide from one to the next.

import { make } from "./dom.js";

const CROSS = ["left", "right", "up", "down"];
const DEAD_ZONE = 0.08; // of the cross's width
const DIAGONAL = Math.tan(Math.PI / 8); // splits the cross into eight equal directions

export class Pad {
  #fingers = new Set();

  constructor(element, input) {
    Object.assign(this, { element, input });
    element.addEventListener("pointerdown", (event) => {
      if (event.target === element && !this.#isCross) return;
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      this.#fingers.add(event.pointerId);
      this.#follow(event);
    });
    element.addEventListener("pointermove", (event) => this.#fingers.has(event.pointerId) && this.#follow(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.#fingers.delete(event.pointerId) && this.#light()); // `input` has let go by now
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  show(controls) {
    const button = ({ key, label, symbol }) => {
      const onclick = (event) => event.detail === 0 && this.input.press(key); // from a keyboard or a screen reader
      return make("button", { type: "button", name: key, ariaLabel: label, onclick }, symbol, make("small", {}, label));
    };
    this.element.replaceChildren(...controls.map(button));
    this.element.classList.toggle("cross", CROSS.every((key) => controls.some((control) => control.key === key)));
  }

  get #isCross() {
    return this.element.classList.contains("cross");
  }

  #follow({ pointerId, clientX, clientY }) {
    this.input.hold(pointerId, this.#isCross ? this.#directions(clientX, clientY) : [this.#nearest(clientX, clientY)]);
    this.#light();
  }

  #nearest(x, y) {
    const distance = (button) => {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      return Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    };
    return [...this.element.children].sort((a, b) => distance(a) - distance(b))[0]?.name;
  }

  #directions(x, y) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const [across, down] = [(x - left) / width - 0.5, (y - top) / height - 0.5];
    const along = (offset, other, less, more) =>
      Math.abs(offset) > Math.max(DEAD_ZONE, DIAGONAL * Math.abs(other)) ? [offset < 0 ? less : more] : [];
    return [...along(across, down, "left", "right"), ...along(down, across, "up", "down")];
  }

  #light() {
    for (const button of this.element.children) button.classList.toggle("held", this.input.held.includes(button.name));
  }
}
