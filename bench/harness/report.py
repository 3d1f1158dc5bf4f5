"""Formats measurements and their targets as Markdown."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .load import Result


@dataclass(frozen=True)
class Target:
    workload: str
    baseline: str
    ratio: float
    at_least: float = 0
    at_most: float | None = None

    def format_row(self) -> list[str]:
        met = self.ratio >= self.at_least and (self.at_most is None or self.ratio <= self.at_most)
        bound = f"≥ {self.at_least:g}" if self.at_most is None else f"≤ {self.at_most:g}"
        return [self.workload, self.baseline, bound, format_number(self.ratio), "met" if met else "**missed**"]


@dataclass(frozen=True)
class Section:
    title: str
    markdown: str
    targets: list[Target] = field(default_factory=list)


def format_number(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def format_with_spread(values: Sequence[float]) -> str:
    """Formats the median, and half the range as a percentage of it."""
    median = statistics.median(values)
    return f"{format_number(median)} ±{(max(values) - min(values)) / 2 / median:.0%}" if median else "0"


def format_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows])


def format_load_table(subject: str, results: Mapping[str, Result]) -> str:
    rows = [
        [
            name,
            format_with_spread(result.rates),
            format_with_spread([measurement.p99_ms for measurement in result.rounds]),
        ]
        for name, result in results.items()
    ]
    return format_table([subject, "Requests per second", "p99, ms"], rows)
