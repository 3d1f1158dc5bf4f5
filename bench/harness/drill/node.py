"""One node of the cluster, observed through Actuator and /proc."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..build import build_platen_command
from ..options import Options
from ..server import find_free_port
from ..servers import build_loopback_arguments
from .check import wait_until
from .client import Response, get
from .service import Service


class Node(Service):
    def __init__(self, options: Options, site: Path, settings: Sequence[str]) -> None:
        port, self.management_port = find_free_port(), find_free_port()
        ports = [*build_loopback_arguments(port), f"--management.server.port={self.management_port}"]
        super().__init__([*build_platen_command(options), str(site), *ports, *settings], port, options.temp_directory)

    def get_actuator(self, endpoint: str) -> Response:
        return get(self.management_port, f"/actuator/{endpoint}")

    def is_ready(self) -> bool:
        return self.get_actuator("health/readiness").status == 200

    def await_ready(self) -> None:
        wait_until("a node is ready", lambda: self.server.has_exited() or self.is_ready())
        if self.server.has_exited():
            raise RuntimeError("A node did not start:\n" + "\n".join(self.read_log()[-20:]))

    def read_meters(self) -> dict[str, float]:
        """Returns the value of each series, keyed by name and tags."""
        scrape = self.get_actuator("prometheus")
        if scrape.status != 200:
            raise RuntimeError(
                f"/actuator/prometheus returned {scrape.status}: {scrape.text}. Log: {self.read_log()[-1]}"
            )
        lines = [line.rsplit(" ", 1) for line in scrape.text.splitlines() if not line.startswith("#")]
        return {series: float(value) for series, value in lines}

    def read_meter(self, name: str, tag: str = "") -> float:
        """Returns the sum of the series of `name` that have `tag`. Raises KeyError if there is none."""
        values = [
            value for series, value in self.read_meters().items() if series.split("{")[0] == name and tag in series
        ]
        if not values:
            raise KeyError(f"There is no meter {name} {tag}")
        return sum(values)

    def count_threads(self) -> int:
        return len(os.listdir(f"/proc/{self.server.pid}/task"))

    def count_open_files(self) -> int:
        return len(os.listdir(f"/proc/{self.server.pid}/fd"))
