"""The options of one benchmark run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent


@dataclass(frozen=True)
class Options:
    seed: int
    scale: int
    rounds: int
    seconds: float
    warmup: int
    heap: str | None
    temp_directory: Path
    """Dedicated to one part, and deleted after it."""
    speedo: Path | None = None
    posted_cases: Sequence[Sequence[Path]] = ()
    """Pairs of stylesheet and document."""
