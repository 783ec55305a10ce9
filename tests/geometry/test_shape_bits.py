"""One hash over many answers, pinned: every build and platform must give the same bits.

A change to the kernels may change it. The compiled and the uncompiled run must then agree on the new one.
"""

import hashlib
import random

from support.shapes import grid_shape


def test_the_answers_have_the_pinned_hash():
    rng, digest = random.Random(7), hashlib.sha256()
    for _ in range(150):
        a, b = (grid_shape(rng, span=4).rotated(rng.random()).moved((6 * rng.random(), 0)) for _ in "ab")
        far = a.moved((-12, 1))
        answers = a.contact(b), far.closest_points(b), far.sweep((20, 0), b), far.sweep((20, 0), b, turn=1)
        digest.update(repr((answers, a.bounds, a.center, b.raycast((-9, 0), (9, 3)))).encode())
    assert digest.hexdigest()[:16] == "3cb111e98de1e3e5"
