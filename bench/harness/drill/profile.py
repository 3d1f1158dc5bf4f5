"""The intensity and time limits of each fault."""

import time
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Profile:
    kills: int
    nodes_restarted: int
    frozen_seconds: int
    refreshes: int
    urls: int
    overload_seconds: int
    rate_seconds: int
    """The duration of one throughput measurement."""
    tolerance: int
    """Multiplies every time limit and divides every rate limit. It never applies to a count."""
    deadline_seconds: int
    fault_seconds: float = 600
    """The time limit for kills, refreshes and the crawl. A fault that reaches it fails, but reports its
    measurements."""
    jvm: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()

    def iterate_until_deadline(self, count: int, fraction: float = 1) -> Iterator[int]:
        """Yields 1 to `count`, stopping early after `fraction` of `fault_seconds`."""
        deadline = time.monotonic() + fraction * self.fault_seconds
        for number in range(1, count + 1):
            yield number
            if time.monotonic() > deadline:
                return


QUICK_START = ("-XX:TieredStopAtLevel=1",)

FULL = Profile(
    kills=20,
    nodes_restarted=3,
    frozen_seconds=60,
    refreshes=1000,
    urls=1_000_000,
    overload_seconds=24,
    rate_seconds=3,
    tolerance=1,
    deadline_seconds=45 * 60,
)

SHORT = Profile(
    kills=2,
    nodes_restarted=1,
    frozen_seconds=15,
    refreshes=30,
    urls=20_000,
    overload_seconds=10,
    rate_seconds=1,
    tolerance=8,
    deadline_seconds=15 * 60,
    jvm=QUICK_START,
    # The heap stops growing only when the caches are full, and this URL count fills only small caches.
    settings=("--platen.page-cache.size=1MB", "--platen.sources.memory=1MB"),
)
