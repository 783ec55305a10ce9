import { element, make, pointerShare } from "./dom.js";
import { Screen } from "./screen.js";

const NUDGES = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };
const AIMS = { KeyA: [-10, 0], KeyD: [10, 0], KeyW: [0, -10], KeyS: [0, 10] };

export async function startPlayground(python) {
  const canvas = element("board");
  const screen = new Screen(canvas);
  const form = element("shapes");
  const section = element("playground");
  const fault = element("board-fault");
  let stale = false;
  let dragging = null;

  /** Brings the picture and the lines up to date. However fast the changes come, one picture is made at a time. */
  async function show() {
    stale = true;
    if (section.ariaBusy) return;
    section.ariaBusy = "true";
    await catchUp().finally(() => (section.ariaBusy = null));
  }

  async function catchUp() {
    while (stale) {
      stale = false;
      const calls = [python.call("playground.board.state"), python.call("playground.board.packed", ...screen.wanted())];
      const [state, packed] = await Promise.all(calls);
      const { source, answers, fields } = JSON.parse(state);
      if (!stale) for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
      element("source").textContent = source;
      element("answers").replaceChildren(
        ...answers.flatMap(([code, answer]) => [code.padEnd(18), make("span", { className: "answer" }, `# ${answer}`), "\n"]),
      );
      screen.show(packed);
    }
  }

  /** The games go on, and the next change tries again. */
  function onFailure(error) {
    fault.textContent = `The playground could not do that. ${error.message.trim().split("\n").at(-1)}`;
    console.error(error);
  }

  function change(method, ...given) {
    if (method !== "drag") fault.textContent = "";
    Promise.all([python.call(`playground.board.${method}`, ...given), show()]).catch(onFailure);
  }

  const kinds = await python.call("playground.kinds").then(JSON.parse, onFailure);
  if (!kinds) return;
  for (const select of form.querySelectorAll("select")) select.append(...kinds.map((kind) => new Option(kind)));
  form.addEventListener("input", ({ target }) => change("set_field", target.name, target.value));
  canvas.addEventListener("pointerdown", (event) => {
    if (dragging !== null || event.button !== 0) return;
    canvas.setPointerCapture((dragging = event.pointerId));
    canvas.focus({ preventScroll: true });
    change("press", ...pointerShare(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === dragging) change("drag", ...pointerShare(event));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => event.pointerId === dragging && (dragging = null));
  }
  canvas.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey || event.ctrlKey || canvas.getBoundingClientRect().top >= innerHeight) return;
    if (event.key in NUDGES) change("move", event.shiftKey ? "b" : "a", ...NUDGES[event.key]);
    else if (event.code in AIMS) change("move_tip", ...AIMS[event.code]);
    else return;
    event.preventDefault();
  });
  addEventListener("resize", () => show().catch(onFailure)); // also sent when the zoom or the screen's density changes
  await show().catch(onFailure);
}
