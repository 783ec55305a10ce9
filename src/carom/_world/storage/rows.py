# header only
"""What a world keeps about each collider beside its body: C structs when compiled."""

from ..._broadphase.proxies import proxy
from ..._geometry.bodies.structs import Body
from ..._native import int16_t, int32_t, int64_t, memory, uint64_t
from ..._native.boxes import Box

# Traits.flags
ALIVE = 1
ENABLED = 2  # it takes part: it is enabled, and so is each of its ancestors
STATIC = 4
SENSOR = 8
FAST = 16
IGNORING = 32  # it may be in a pair of `Store.ignored`
CHILD = 64  # it has a parent
SUSPENDED = 128  # it is enabled, but an ancestor is not
TRACKED = 256  # it has a row in `Store.motions`
RESTARTED = 512  # it has been disabled since the last step, so its old pairs have ended

# Marks. The first three and the last belong to the slot, the rest to the collider in it.
STALE = 1  # the index has not seen its latest change
MOVED = 2  # nor has the pair cache
ASLEEP = 4  # it is in a sleeping pair of the pair cache
CHANGED = 8  # it has changed since the last step, and `Traits.start_position` holds where it was
WAITING = 16  # a schedule has put off its test
ALTERED = 32  # it has changed by more than its pose
DUE = 64  # the schedule tests it in this step
SAVED = 128  # its page of rows is as `Store.pages` has it

# Link.mirror
FLIP_X = 1
FLIP_Y = 2


class Traits:
    id = int64_t()
    layer = mask = uint64_t()
    flags = int32_t()
    family = int32_t()  # 1 more than the slot of its root; 0 if it has no `Link`
    start_position = 0j
    start_angle = 0.0
    placed_angle = 0.0  # the one with which it was added or last teleported


class Extra:
    """What only surfaces and schedules need. A world has these for all colliders, or for none."""

    one_way = 0j
    surface_motion = 0j  # zero for none
    bounce = 0.0
    has_bounce = False
    tested_position = 0j
    tested_angle = 0.0


class Link:
    """What only colliders that are attached, flipped or scaled need. Relatives are slots, or -1."""

    local_position = 0j  # a child's pose in its parent's frame
    local_angle = 0.0
    scale = world_scale = 0.0  # its own, and with its ancestors'
    mirror = world_mirror = int16_t()
    parent = first_child = next_sibling = previous_sibling = int32_t()
    target = int32_t()  # while a batch's move is planned: 1 more than the row that gives its pose


class Placement:
    """Where a collider with a `Link` is about to be. `scale` and `mirror` include its ancestors'."""

    slot = mirror = int32_t()
    position = rotation = local_position = 0j
    angle = local_angle = scale = 0.0


class RemovedRow:
    """A removed collider's last state."""

    body, traits, extra, link = Body(), Traits(), Extra(), Link()

    def __init__(self) -> None:
        self.body, self.traits, self.extra, self.link = Body(), Traits(), Extra(), Link()


class SavedRow:
    """What a snapshot keeps of every collider."""

    body, traits, box, marks = Body(), Traits(), Box(), int32_t()

    def __init__(self) -> None:
        self.body, self.traits = Body(), Traits()


traits, trait = memory.view(Traits), memory.item(Traits)
extras, extra = memory.view(Extra), memory.item(Extra)
links, link = memory.view(Link), memory.item(Link)
placement = memory.item(Placement)
removed_row, saved_row = memory.item(RemovedRow), memory.item(SavedRow)
copy_traits, copy_extra, copy_link = memory.copier(Traits), memory.copier(Extra), memory.copier(Link)


def saved_body(saved: SavedRow) -> Body:
    return saved.body


def saved_traits(saved: SavedRow) -> Traits:
    return saved.traits


def link_in(left: RemovedRow) -> Link:
    return left.link


def body_in(left: RemovedRow) -> Body:
    return left.body


def traits_in(left: RemovedRow) -> Traits:
    return left.traits


def extra_in(left: RemovedRow) -> Extra:
    return left.extra


def clear_extra(extra: Extra) -> None:
    extra.one_way = extra.surface_motion = extra.tested_position = complex(0.0, 0.0)
    extra.bounce, extra.tested_angle, extra.has_bounce = 0.0, 0.0, False


def can_pair(a: Traits, b: Traits) -> bool:
    return proxy.can_pair(a.layer, a.mask, b.layer, b.mask, a.flags & b.flags & STATIC != 0)


def may_exclude(traits: Traits) -> bool:
    """Colliders for which this is false pair with each other by their filters alone."""
    return traits.flags & (IGNORING | CHILD) != 0


def is_enabled(traits: Traits) -> bool:
    """Return a collider's own setting, whatever its ancestors' are."""
    return traits.flags & (ENABLED | SUSPENDED) != 0
