"""Checks and their results."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from .client import Response


@dataclass(frozen=True)
class Check:
    description: str
    actual: str
    passed: bool


def check_at_most(description: str, value: float, limit: float, unit: str = "") -> Check:
    return Check(description, f"{round(value, 2):,g}{unit} (at most {round(limit, 2):,g}{unit})", value <= limit)


def check_at_least(description: str, value: float, limit: float, unit: str = "") -> Check:
    return Check(description, f"{round(value, 2):,.10g}{unit} (at least {round(limit, 2):,.10g}{unit})", value >= limit)


def check_none(description: str, violations: Collection[object], total_count: int) -> Check:
    """Passes if `violations` is empty and `total_count` is positive."""
    example = f", such as {next(iter(violations))}" if violations else ""
    return Check(description, f"{len(violations):,} of {total_count:,}{example}", total_count > 0 and not violations)


def check_statuses(description: str, responses: Iterable[Response], *statuses: int) -> Check:
    counts = Counter(response.status for response in responses)
    actual = ", ".join(f"{count:,} × {status or 'no response'}" for status, count in sorted(counts.items()))
    return Check(description, actual, bool(counts) and set(counts) <= set(statuses))


def wait_until(description: str, condition: Callable[[], object], timeout_seconds: float = 180) -> float:
    """Returns the elapsed seconds."""
    start_time = time.monotonic()
    while not condition():
        if time.monotonic() - start_time > timeout_seconds:
            raise TimeoutError(f"Timed out after {timeout_seconds:g} s waiting until {description}")
        time.sleep(0.05)
    return time.monotonic() - start_time
