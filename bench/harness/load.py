"""Generates load with wrk, in interleaved rounds."""

import itertools
import os
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from .options import BENCH, Options
from .server import Server

Name = TypeVar("Name")
ROUND_IDS = itertools.count(1000)
XML_HEADERS = (("Content-Type", "application/xml"),)


def has_sigint_handler(pid: int) -> bool:
    """Whether `pid` has installed its SIGINT handler. On a busy machine that can take wrk longer than a round."""
    caught = Path(f"/proc/{pid}/status").read_text().split("SigCgt:")[1].split()[0]
    return bool(int(caught, 16) >> (signal.SIGINT - 1) & 1)


@dataclass(frozen=True)
class Round:
    requests: int
    per_second: float
    median_ms: float
    p99_ms: float


@dataclass(frozen=True)
class Load:
    server: Server
    path: str
    """In `path` and `form`, NEW is replaced with a unique value for each request."""
    form: tuple[str, str] | None = None
    """The body to post, and the Cookie header."""
    connections: int = 16
    background_task: Callable[[], AbstractContextManager[object]] = nullcontext
    expects_errors: bool = False
    headers: tuple[tuple[str, str], ...] = ()
    body_file: Path | None = None
    """A body to post unchanged, which may be too large for a command line."""
    values_file: Path | None = None
    """If set, NEW is replaced with successive lines of this file."""

    def run(self, seconds: float) -> Round:
        """Raises if any request fails, unless `expects_errors` is set."""
        command = ["wrk", "-t1", f"-c{self.connections}", f"-d{int(seconds) + 5}", "--timeout=60"]
        command += [f"--header={name}: {value}" for name, value in self.headers]
        command += [
            "-s",
            str(BENCH / "request.lua"),
            self.server.get_url(self.path),
            f"r{next(ROUND_IDS)}",
            *(self.form or ([f"@{self.body_file}", ""] if self.body_file else [])),
        ]
        environment = os.environ | ({"VALUES_FILE": str(self.values_file)} if self.values_file else {})
        with (
            self.background_task(),
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as wrk,
        ):
            time.sleep(seconds)
            while wrk.poll() is None and not has_sigint_handler(wrk.pid):
                time.sleep(0.05)
            wrk.send_signal(signal.SIGINT)  # wrk's timer has a resolution of one second.
            output, _ = wrk.communicate()
        self.server.wait_until_idle()
        requests, microseconds, median, p99, failed = map(float, output.splitlines()[-1].split())
        if failed and not self.expects_errors:
            raise RuntimeError(f"{failed:.0f} of {requests:.0f} requests for {self.path} failed:\n{output}")
        return Round(int(requests), requests / microseconds * 1e6, median / 1000, p99 / 1000)


@dataclass(frozen=True)
class Result:
    rounds: list[Round]

    @property
    def rates(self) -> list[float]:
        return [measurement.per_second for measurement in self.rounds]

    @property
    def rate(self) -> float:
        return statistics.median(self.rates)

    @property
    def median_ms(self) -> float:
        return statistics.median(measurement.median_ms for measurement in self.rounds)

    @property
    def p99_ms(self) -> float:
        return statistics.median(measurement.p99_ms for measurement in self.rounds)


def compare_loads(options: Options, loads: Mapping[Name, Load]) -> dict[Name, Result]:
    """Warms up each server with all of its loads, then runs every load once per round."""
    # Two connections leave CPU for the JIT compiler; with 16 it takes minutes to finish.
    for connections, fraction in [(2, 0.7), (16, 0.3)] if options.warmup else []:
        for load in loads.values():
            seconds = fraction * options.warmup / sum(other.server == load.server for other in loads.values())
            replace(load, connections=min(connections, load.connections)).run(seconds)
    rounds = [{name: load.run(options.seconds) for name, load in loads.items()} for _ in range(options.rounds)]
    return {name: Result([measurement[name] for measurement in rounds]) for name in loads}
