"""carom's side of the race. This file runs in the page, and is called as the JavaScript starter calls its own."""

import json

from pyodide.ffi import to_js

from carom import OBB, Capsule, Circle, Polygon, World

SHAPES = {
    "circle": lambda size: Circle((0, 0), size),
    "box": lambda size: OBB((0, 0), 2 * size, size),
    "capsule": lambda size: Capsule((0, -0.6 * size), (0, 0.6 * size), 0.4 * size),
    "hexagon": lambda size: Polygon.regular((0, 0), size, 6),
}


def collider_for(shapes_json):
    shapes = [SHAPES[shape["kind"]](shape["size"]) for shape in json.loads(shapes_json)]
    world = World()
    batch = world.add_many(shapes, [(0, 0)] * len(shapes))

    def collide(positions, angles):
        batch.place(positions.to_py(), angles.to_py())
        return to_js(world.pair_buffer(typecode="i"))

    return collide
