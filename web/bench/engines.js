// Each engine takes a scene and gives `frame()`, which writes every pose and returns the overlapping pairs as flat rows.

import RAPIER from "@dimforge/rapier2d-compat";
import { System } from "check2d";
import { hexagon } from "./scene.js";

export function carom(scene, python) {
  const collide = python.collider_for(JSON.stringify(scene.shapes));
  return { frame: () => collide(scene.positions, scene.angles), free: () => collide.destroy() };
}

// This beats `checkAll`, which tests each pair twice, and `updateBody`, which takes each body out of the tree and back.
export function check2d({ shapes, positions, angles }) {
  const system = new System();
  const bodies = shapes.map(({ kind, size }, row) => {
    const place = { x: positions[2 * row], y: positions[2 * row + 1] };
    const corners = [[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]].map(([x, y]) => ({ x: x * size, y: y * size }));
    const body = kind === "circle"
      ? system.createCircle(place, size)
      : system.createPolygon(place, { box: corners, hexagon: hexagon(size) }[kind]);
    return Object.assign(body, { row, turns: kind !== "circle" });
  });
  function frame() {
    for (const body of bodies) {
      body.setPosition(positions[2 * body.row], positions[2 * body.row + 1], false);
      if (body.turns) body.setAngle(angles[body.row], false);
      const box = (body.bbox = body.getAABBAsBBox());
      body.minX = box.minX;
      body.minY = box.minY;
      body.maxX = box.maxX;
      body.maxY = box.maxY;
    }
    system.clear().load(bodies);
    const pairs = [];
    for (const body of bodies) {
      for (const other of system.search(body)) {
        if (other.row > body.row && system.checkCollision(body, other)) pairs.push(body.row, other.row);
      }
    }
    return pairs;
  }
  return { frame, free() {} };
}

// Sensors on kinematic bodies, so that no contact is built and no solver runs. Events keep the list of pairs.
export async function rapier({ shapes, positions, angles }) {
  await RAPIER.init();
  const { ColliderDesc } = RAPIER;
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.lengthUnit = 10;
  world.numSolverIterations = 1;
  const describe = {
    circle: (size) => ColliderDesc.ball(size),
    box: (size) => ColliderDesc.cuboid(size, size / 2),
    capsule: (size) => ColliderDesc.capsule(0.6 * size, 0.4 * size),
    hexagon: (size) => ColliderDesc.convexHull(new Float32Array(hexagon(size).flatMap(({ x, y }) => [x, y]))),
  };
  const bodies = shapes.map((_, row) =>
    world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(positions[2 * row], positions[2 * row + 1]),
    ),
  );
  const colliders = shapes.map(({ kind, size }, row) =>
    world.createCollider(
      describe[kind](size)
        .setSensor(true)
        .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL)
        .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS),
      bodies[row],
    ),
  );
  const rows = new Map(colliders.map(({ handle }, row) => [handle, row]));
  const events = new RAPIER.EventQueue(true);
  const overlapping = new Set();
  function frame() {
    for (let row = 0; row < colliders.length; row++) {
      bodies[row].setTranslation({ x: positions[2 * row], y: positions[2 * row + 1] }, true);
      if (shapes[row].kind !== "circle") bodies[row].setRotation(angles[row], true);
    }
    world.step(events);
    events.drainCollisionEvents((first, second, started) => {
      const [a, b] = [rows.get(first), rows.get(second)];
      overlapping[started ? "add" : "delete"](Math.min(a, b) * colliders.length + Math.max(a, b));
    });
    const pairs = [];
    for (const key of overlapping) pairs.push(Math.floor(key / colliders.length), key % colliders.length);
    return pairs;
  }
  return { frame, free: () => [world, events].forEach((owner) => owner.free()) };
}
