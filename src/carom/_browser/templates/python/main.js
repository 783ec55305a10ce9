// Loads Python, collects the input, and calls `frame` in game.py once for each frame.

import { loadCarom } from "./runtime/carom.js";

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const message = document.querySelector("[role=status]");

const keys = new Set();
addEventListener("keydown", (event) => {
  keys.add(event.code);
  // In a frame, as on itch.io, these keys would scroll the page around the game.
  if (event.target === document.body && /^(Arrow|Space)/.test(event.code)) event.preventDefault();
});
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());

let pointer = []; // [x, y] in the canvas's pixels while a finger or a mouse button is down
let holder = null; // the id of that finger or mouse
function follow(event) {
  if (event.pointerId === holder) pointer = [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
}
function letGo(event) {
  if (event.type === "blur" || event.pointerId === holder) [pointer, holder] = [[], null];
}
canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture((holder = event.pointerId)); // so that it is followed outside the canvas too
  follow(event);
});
canvas.addEventListener("pointermove", follow);
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, letGo);

const onProgress = (share) => (message.textContent = `Loading… ${Math.round(100 * share)}%`);
const onStall = (text) => (message.textContent = text);
const pyodide = await loadCarom({ onProgress, onStall });
const { frame } = pyodide.pyimport("game");
if (!frame) {
  const found = pyodide.runPython(`
    import game, inspect
    own = [f for _, f in inspect.getmembers(game, inspect.isfunction) if f.__module__ == "game"]
    "".join(f"\\n  game.py, line {f.__code__.co_firstlineno}: def {f.__name__}" for f in own)
  `);
  throw `game.py must define frame(context, seconds, keys, pointer). It defines:${found || " no function"}`;
}
message.hidden = true;
document.getElementById("help").hidden = false;

for (let last = await new Promise(requestAnimationFrame); ; ) {
  const now = await new Promise(requestAnimationFrame);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  frame(context, Math.min(now - last, 50) / 1000, keys, pointer);
  last = now;
}
