import { element, make, pointerShare, sharpen } from "./dom.js";

const NUDGES = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

export function startPlayground({ board, KINDS }) {
  const canvas = element("board");
  const context = canvas.getContext("2d");
  const form = element("shapes");
  let request = null;
  let dragging = null;

  function show() {
    const { lines, fields } = JSON.parse(board.state());
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    element("source").replaceChildren(
      ...lines.flatMap(([code, answer]) =>
        answer ? [code.padEnd(15), make("span", { className: "answer" }, `# ${answer}`), "\n"] : [code, "\n"],
      ),
    );
    sharpen(canvas);
    board.paint(context);
  }

  function showSoon() {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(show);
  }

  for (const select of form.querySelectorAll("select")) select.append(...[...KINDS].map((kind) => new Option(kind)));
  form.addEventListener("input", ({ target }) => {
    board.set_field(target.name, target.value);
    show();
  });
  canvas.addEventListener("pointerdown", (event) => {
    if (dragging !== null || event.button !== 0) return;
    canvas.setPointerCapture((dragging = event.pointerId));
    board.press(...pointerShare(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== dragging) return;
    board.drag(...pointerShare(event));
    showSoon();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => event.pointerId === dragging && (dragging = null));
  }
  canvas.addEventListener("keydown", (event) => {
    if (!(event.key in NUDGES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    board.move(event.shiftKey ? "b" : "a", ...NUDGES[event.key]);
    showSoon();
  });
  addEventListener("resize", showSoon); // also sent when the zoom or the screen's density changes
  show();
}
