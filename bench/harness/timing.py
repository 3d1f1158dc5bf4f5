"""Times a single call."""

import time
from collections.abc import Callable


def measure_milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000
