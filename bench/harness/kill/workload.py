"""Form posts and ID requests, with a record of what Platen has acknowledged."""

import hashlib
import json
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException
from threading import Event

from ..server import Server

MESSAGE_LENGTH = 64
TABLES = ("entry", "audit")
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def post_json(url: str, body: dict[str, int | str], headers: dict[str, str]) -> bytes:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})
    with OPENER.open(request, timeout=60) as response:
        content: bytes = response.read()
        return content


@dataclass
class Writer:
    """Posts the serials 1, 2, 3 and so on. It repeats an unacknowledged post with the same Idempotency-Key."""

    index: int
    acknowledged_count: int = 0

    def post_next(self, site: Server) -> None:
        serial = self.acknowledged_count + 1
        message = hashlib.sha256(f"{self.index}-{serial}".encode()).hexdigest()
        fields: dict[str, int | str] = {"writer": self.index, "serial": serial, "message": message}
        post_json(site.get_url("/entries"), fields, {"Idempotency-Key": message[:32]})
        self.acknowledged_count = serial


class Workload:
    def __init__(self, writer_count: int, pause_seconds: float) -> None:
        self.writers = [Writer(index) for index in range(writer_count)]
        self.pause_seconds = pause_seconds
        self.id_count = 0
        self.max_id = 0
        self.failure_count = 0

    def get_post_count(self) -> int:
        return sum(writer.acknowledged_count for writer in self.writers)

    def allocate_ids(self, actuator: Server) -> None:
        ids = json.loads(post_json(actuator.get_url("/actuator/globalids/order"), {"count": 100}, {}))["ids"]
        if ids[0] <= self.max_id:
            raise AssertionError(f"Got the ID {ids[0]}, although IDs up to {self.max_id} were allocated before")
        self.max_id = ids[-1]
        self.id_count += len(ids)

    @contextmanager
    def run_in_background(self, site: Server, actuator: Server) -> Iterator[None]:
        stopped = Event()

        def repeat_request(send_request: Callable[[Server], None], server: Server) -> None:
            while not stopped.is_set():
                try:
                    send_request(server)
                except (OSError, HTTPException):
                    self.failure_count += 1
                time.sleep(self.pause_seconds)

        with ThreadPoolExecutor(len(self.writers) + 1) as executor:
            tasks = [executor.submit(repeat_request, writer.post_next, site) for writer in self.writers]
            tasks.append(executor.submit(repeat_request, self.allocate_ids, actuator))
            try:
                yield
            finally:
                stopped.set()
            for task in tasks:
                task.result()

    def verify_atomicity(self, site: Server) -> None:
        """Requires one row or entry per post in each table and index, the idempotency receipts included."""
        counts = [int(count) for count in site.fetch("/counts").split()]
        min_count = self.get_post_count()
        max_count = min_count + len(self.writers)
        if len(set(counts)) != 1 or not min_count <= counts[0] <= max_count:
            raise AssertionError(f"/counts returned {counts}; expected equal counts from {min_count} to {max_count}")

    def verify_rows(self, site: Server) -> None:
        """Repeats each writer's pending post, then requires every acknowledged post exactly once in both tables."""
        self.verify_atomicity(site)  # Before the retries, which could complete a partial post.
        for writer in self.writers:
            writer.post_next(site)
        counts = [(writer.index, writer.acknowledged_count) for writer in self.writers]
        expected = sorted(f"{table} {i} {n} {n} {n} {n * MESSAGE_LENGTH}" for table in TABLES for i, n in counts)
        actual = sorted(site.fetch("/totals").decode().splitlines())
        if actual != expected:
            columns = "table, writer, rows, distinct serials, highest serial, text length"
            raise AssertionError(f"The totals ({columns}) differ.\nExpected: {expected}\nActual:   {actual}")
