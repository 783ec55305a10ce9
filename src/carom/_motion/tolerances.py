"""Every distance that motion treats as none, in slops, and every share that it treats as nothing."""

# A body with no thickness stays this far from a face, or it would be on neither side of it. Other movers stay as far
# from it. It is twice the distance at which the geometry takes a contact to be at the end of the next face.
CLEARANCE = 16.0
PROGRESS = 4.0  # a shorter advance between two hits is rounding, so both faces hold the body at once
GROUND = 64.0  # a floor this near is stood on: a few clearances
TOUCH = 128.0  # a solid this near is touched. It covers the floor, and the gap that sliding leaves at a round solid
CLEAR = 1024.0  # a depth, a push or an offset of more than this is real, not rounding
PROBE = 4096.0  # how far a probe starts from the face that it has to miss
SURE = 8192.0  # rounding decides nothing at this distance, so a direct formula may stand in for the controller

PARALLEL = 1e-9  # the sine or the cosine of an angle that only rounding has made
ARRIVED = 1 - 1e-6  # a cast that gets this far has ended against a face, and is not blocked by it
SNUG = 1e-3  # a bouncing body with less room than this share of its size slides along the gap
LEAST_SQUEEZE = 0.05  # a push turns along a face only while this share of it still leads away from the pusher
PUSH_OUT = 2.0  # a push out is at most so many times the change that caused it: enough for a corner or a 60° wedge
