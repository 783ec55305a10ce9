# header only
"""What the geometric routines return: C structs when compiled.

A routine fills in a record of its scratch space and returns a pointer to it, which holds until the next question of
that kind. Cython would take the GIL to check for an error after each struct that was returned by value.
"""

from .._native import memory


class CastOutput:
    hit = inside = False  # `inside`: it began deeper than slop
    unsure = False  # a shortcut leaves this cast to the general routine
    fraction = 0.0
    normal = point = 0j
    tag = 0  # of the obstacle that was hit


class DistanceOutput:
    distance = 0.0
    point = other_point = 0j  # on the first body, and on the second
    normal = 0j  # toward the first


class PenetrationOutput:
    found = False  # there is a way out within the limit
    depth = 0.0
    normal = 0j
    move = 0j  # unlike the depth, it includes the inflation of thin pieces
    point = 0j  # of both bodies; only a contact has one


cast, distance, penetration = memory.item(CastOutput), memory.item(DistanceOutput), memory.item(PenetrationOutput)


def hit(output: CastOutput, fraction: float, normal: complex, point: complex, tag: int, inside: bool) -> CastOutput:
    output.fraction, output.normal, output.point, output.tag = fraction, normal, point, tag
    output.hit, output.inside, output.unsure = True, inside, False
    return output


def miss(output: CastOutput, unsure: bool) -> CastOutput:
    output.hit, output.unsure = False, unsure
    return output
