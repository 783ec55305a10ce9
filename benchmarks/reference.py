"""Exact answers from Shapely and SciPy, which check carom's and are also timed as peers."""

import numpy as np
import shapely
from scipy.spatial import cKDTree

from . import scenes

BUILDERS = {1: lambda corners: shapely.points(corners[:, 0]), 2: shapely.linestrings}


def skeletons(scene, positions, angles):
    made = np.empty(len(scene), object)
    for kind, outline in scenes.SKELETONS.items():
        rows = np.flatnonzero(scene.kinds == kind)
        if len(rows):
            turns = scene.sizes[rows] * (1 if angles is None else np.exp(1j * angles[rows]))
            offsets = np.outer(turns, outline @ (1, 1j)).view(float).reshape(len(rows), -1, 2)
            made[rows] = BUILDERS.get(len(outline), shapely.polygons)(positions[rows, None] + offsets)
    return made


def tile_tree(scene):
    return shapely.STRtree(shapely.box(*scene.tiles.T, *(scene.tiles + scenes.TILE).T))


def shapely_pairs(scene, tiles, positions, angles):
    made, radii = skeletons(scene, positions, angles), scene.radii
    # Twice its own radius lets the rounder shape of a pair find the other.
    boxes = shapely.box(*(shapely.bounds(made) + np.outer(radii, (-2, -2, 2, 2))).T)
    a, b = shapely.STRtree(made).query(boxes)
    once = (radii[a] > radii[b]) | ((radii[a] == radii[b]) & (a < b))
    a, b = a[once], b[once]
    moving = np.column_stack([a, b])[shapely.distance(made[a], made[b]) <= radii[a] + radii[b]]
    if not len(tiles):
        return moving
    a, b = tiles.query(boxes)
    static = np.column_stack([a, b + len(scene)])[shapely.distance(made[a], tiles.geometries[b]) <= radii[a]]
    return np.concatenate([moving, static])


def scipy_pairs(radii, positions):
    tree = cKDTree(positions, balanced_tree=False, compact_nodes=False)
    near = tree.query_pairs(2 * radii.max(), output_type="ndarray")
    a, b = near.T
    points = positions.view(complex)[:, 0]
    return near[np.abs(points[a] - points[b]) <= radii[a] + radii[b]]


def pairs(scene, frame):
    """Return a frame's pairs in carom's order."""
    positions, angles = scene.poses(frame)
    if scene.only_circles:
        found = scipy_pairs(scene.sizes, positions)
    else:
        found = shapely_pairs(scene, tile_tree(scene), positions, angles)
    return np.unique(np.sort(found, axis=1), axis=0)


def wrong_rays(scene, starts, ends, ids, fractions, slack=1e-7):
    """Count the rays that do not end on the shape they name, or that pass through a shape first."""
    made, radii = skeletons(scene, *scene.poses(0)), scene.radii
    stops = starts + (ends - starts) * fractions[:, None]
    hit = ids >= 0
    afloat = shapely.distance(shapely.points(stops[hit]), made[ids[hit]]) > radii[ids[hit]] + slack
    flew = fractions > slack
    paths = shapely.linestrings(np.stack([starts, stops - (ends - starts) * slack], axis=1)[flew])
    ray, shape = shapely.STRtree(made).query(paths, "dwithin", radii.max())
    pierced = shapely.distance(paths[ray], made[shape]) <= radii[shape]
    return afloat.sum() + pierced.sum() + (fractions[~hit] != 1).sum()
