"""Finds and classifies the first difference between two snapshots."""

import itertools
import re
from dataclasses import dataclass

from .browser import Snapshot

LIBXSLT_ID = re.compile(r"(id[mp]?\d+)")
PLATEN_ID = r"d\d+(?:t\d+)?[na]\d+"
EXCERPT_LENGTH = 160


@dataclass(frozen=True)
class Difference:
    """A loud difference is an error response. A silent one is a wrong page with a successful status."""

    is_loud: bool
    kind: str
    detail: str


class LineMatcher:
    """Accepts different values of generate-id() if they correspond one to one throughout the page."""

    def __init__(self) -> None:
        self.actual_ids: dict[str, str] = {}
        self.expected_ids: dict[str, str] = {}

    def matches(self, expected: str, actual: str) -> bool:
        if expected == actual:
            return True
        parts = LIBXSLT_ID.split(expected)
        match = re.fullmatch(f"({PLATEN_ID}|id[mp]?\\d+)".join(map(re.escape, parts[::2])), actual)
        return match is not None and all(
            expected_id == actual_id
            or (
                not LIBXSLT_ID.fullmatch(actual_id)
                and self.actual_ids.setdefault(expected_id, actual_id) == actual_id
                and self.expected_ids.setdefault(actual_id, expected_id) == expected_id
            )
            for expected_id, actual_id in zip(parts[1::2], match.groups())
        )


def describe_lines(expected: str, actual: str) -> str:
    common_length = len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], zip(expected, actual))))
    start = max(0, common_length - EXCERPT_LENGTH // 2)
    return f"expected {expected[start:][:EXCERPT_LENGTH]!r}, actual {actual[start:][:EXCERPT_LENGTH]!r}"


def find_difference(expected: Snapshot, actual: Snapshot) -> Difference | None:
    if actual.failure:
        kind = actual.failure.partition(": ")[0]
        return Difference(kind.startswith(("status", "net::")), kind, actual.failure)
    matcher = LineMatcher()
    for expected_line, actual_line in itertools.zip_longest(expected.lines, actual.lines, fillvalue="end"):
        if not matcher.matches(expected_line, actual_line):
            kinds = dict.fromkeys(line.split()[0] for line in (expected_line, actual_line))
            return Difference(False, " replaced by ".join(kinds), describe_lines(expected_line, actual_line))
    return None
