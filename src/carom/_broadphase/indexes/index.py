"""What every index offers. The base class itself is brute force."""

import math

from ..._native import boxes, memory, num, runtime
from ..._native.keys import Keys
from ..proxies.proxy_array import ProxyArray


class Index:
    """Finds the slots whose boxes a probe meets. An update that fails leaves it sound, to be repeated."""

    def __init__(self, proxies: ProxyArray) -> None:
        self.proxies = proxies
        self.updated = 0  # a bit for each group in which it has placed a box, until the broad phase clears it

    def update(self, slot: int) -> int:
        """Take note of a slot's box and group. Group 0 takes it out."""
        return 0

    def rebalance(self) -> int:
        """Follow a run of updates."""
        return 0

    def expect(self, wanted: int, searches: int) -> int:
        """Get ready for so many searches of these groups. No search is under way."""
        return 0

    def search(self, probe: boxes.Probe, wanted: int, found: Keys) -> int:
        """Add each slot in the `wanted` groups that the probe meets, once and in any order."""
        box, groups = boxes.boxes(self.proxies.boxes, 0), memory.octets(self.proxies.groups, 0)
        for slot in range(self.proxies.count):
            if wanted & num.bit(groups[slot]) and boxes.meets(probe, box[slot]):
                found.add(slot)
        return runtime.poll() if self.proxies.count > 1000 else 0

    def stride(self, wanted: int) -> float:
        """Return a length over which a search finds only a few boxes."""
        return math.inf

    def extent(self, wanted: int) -> boxes.Box:
        """Return a box that holds every box of these groups. It may be far too large."""
        return boxes.of(-math.inf, -math.inf, math.inf, math.inf)

    def occupancy(self) -> float:
        """Return the boxes in an occupied cell or leaf, on average; 0 if there are no cells."""
        return 0.0

    def regions(self) -> list[tuple[float, float, float, float]]:
        """Return the occupied leaves, to draw."""
        return []
