// Sweep up the balls with the paddle. The game and its drawing are here; carom only says what touches what.

import { loadCarom } from "./runtime/carom.js";

const [WIDTH, HEIGHT, BALLS, RADIUS, PADDLE_WIDTH, PADDLE_HEIGHT] = [960, 600, 1000, 5, 140, 16];
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const message = document.querySelector("[role=status]");

const onProgress = (share) => (message.textContent = `Loading… ${Math.round(100 * share)}%`);
const onStall = (text) => (message.textContent = text);
const pyodide = await loadCarom({ onProgress, onStall });
const { create, collide } = pyodide.pyimport("collisions");

// Row 0 is the paddle and the rest are balls.
create(PADDLE_WIDTH, PADDLE_HEIGHT, BALLS, RADIUS);
const positions = Float64Array.from({ length: 2 * (1 + BALLS) }, (_, i) => Math.random() * (i % 2 ? HEIGHT : WIDTH));
const speeds = positions.map(() => 20 + 60 * Math.random());
const angles = new Float64Array(1 + BALLS);
const touching = new Uint8Array(1 + BALLS);
let score = 0;

positions.set([-WIDTH, -HEIGHT]);
for (const type of ["pointerdown", "pointermove"]) {
  canvas.addEventListener(type, (event) => {
    positions.set([event.offsetX, event.offsetY].map((pixels) => (pixels * WIDTH) / canvas.clientWidth));
  });
}

function update(seconds) {
  angles[0] += 2 * seconds;
  for (let i = 2; i < positions.length; i++) positions[i] = (positions[i] + speeds[i] * seconds) % (i % 2 ? HEIGHT : WIDTH);

  const pairs = collide(positions, angles); // an Int32Array of rows, two for each pair, the lower first
  touching.fill(0);
  for (let i = 0; i < pairs.length; i += 2) {
    touching[pairs[i]] = touching[pairs[i + 1]] = 1;
    if (pairs[i] === 0) {
      score += 1;
      positions.set([Math.random() * WIDTH, 0], 2 * pairs[i + 1]);
    }
  }
  message.textContent = `Score ${score} · ${pairs.length / 2} pairs`;
}

function draw() {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== width) Object.assign(canvas, { width, height: (width * HEIGHT) / WIDTH });
  context.setTransform(width / WIDTH, 0, 0, width / WIDTH, 0, 0);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  for (let row = 1; row <= BALLS; row++) {
    context.fillStyle = touching[row] ? "#ffb454" : "#3b4a66";
    context.beginPath();
    context.arc(positions[2 * row], positions[2 * row + 1], RADIUS, 0, 2 * Math.PI);
    context.fill();
  }
  context.translate(positions[0], positions[1]);
  context.rotate(angles[0]);
  context.fillStyle = "#5cc8ff";
  context.fillRect(-PADDLE_WIDTH / 2, -PADDLE_HEIGHT / 2, PADDLE_WIDTH, PADDLE_HEIGHT);
}

for (let last = await new Promise(requestAnimationFrame); ; ) {
  const now = await new Promise(requestAnimationFrame);
  update(Math.min(now - last, 50) / 1000);
  draw();
  last = now;
}
