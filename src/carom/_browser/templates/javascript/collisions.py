"""All the Python that the JavaScript game needs: poses come in and pairs go out, as typed arrays."""

from pyodide.ffi import to_js

from carom import OBB, Circle, World

world = World()
batches = []


def create(paddle_width, paddle_height, balls, radius):
    # Ids count from 0 in order of adding, so in the first batch they are the rows.
    shapes = [OBB((0, 0), paddle_width, paddle_height)] + [Circle((0, 0), radius)] * balls
    batches.append(world.add_many(shapes, [(0, 0)] * len(shapes)))


def collide(positions, angles):
    batches[0].place(positions.to_py(), angles.to_py())
    return to_js(world.pair_buffer(typecode="i"))
