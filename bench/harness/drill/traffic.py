"""Background reads, form posts and ID requests that run during a fault, and their responses."""

import json
import random
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from .check import wait_until
from .client import Response, get, post
from .cluster import Cluster

PAUSE_SECONDS = 0.1
WRITER_COUNT = 4


class Traffic:
    """The worker threads only append to the lists and the dictionary, which the GIL makes safe."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.home_responses: list[Response] = []
        self.price_responses: list[Response] = []
        self.posts: list[Response] = []
        self.acknowledged: dict[str, int] = {}
        """The ID of each acknowledged note, keyed by message."""
        self.ids: list[int] = []
        self.stopped = threading.Event()
        self.unthrottled = False

    @property
    def reads(self) -> list[Response]:
        return self.home_responses + self.price_responses

    @contextmanager
    def run_in_background(self) -> Iterator[None]:
        tasks = [self.read_home, self.read_price, self.allocate_ids, *[self.write_note] * WRITER_COUNT]
        with ThreadPoolExecutor(len(tasks)) as threads:
            loops = [threads.submit(self.repeat_task, task) for task in tasks]
            try:
                self.wait_for_responses()
                yield
                self.wait_for_responses()
            finally:
                self.stopped.set()
        for loop in loops:
            loop.result()

    def wait_for_responses(self, count: int = 12) -> None:
        target_counts = [
            (results, len(results) + count)
            for results in [self.home_responses, self.price_responses, self.acknowledged, self.ids]
        ]
        wait_until(
            "every kind of background request has responses",
            lambda: all(len(results) >= target_count for results, target_count in target_counts),
        )

    def repeat_task(self, task: Callable[[], None]) -> None:
        while not self.stopped.wait(0 if self.unthrottled else PAUSE_SECONDS):
            task()

    def read_home(self) -> None:
        self.home_responses.append(get(self.cluster.balancer.port, "/"))

    def read_price(self) -> None:
        self.price_responses.append(get(self.cluster.balancer.port, "/price"))

    def allocate_ids(self) -> None:
        response = post(random.choice(self.cluster.nodes).management_port, "/actuator/globalids/drill", '{"count": 7}')
        if response.status == 200:
            self.ids.extend(json.loads(response.text)["ids"])

    def write_note(self) -> None:
        """Retries one note with the same idempotency key until it is acknowledged."""
        message = str(uuid.uuid4())
        while not self.stopped.is_set():
            response = post_note(self.cluster.balancer.port, message)
            self.posts.append(response)
            if response.status == 200:
                self.acknowledged[message] = int(json.loads(response.text)["location"].split("=")[1])
                return
            time.sleep(PAUSE_SECONDS)


def post_note(port: int, message: str) -> Response:
    return post(port, "/notes", json.dumps({"message": message}), key=message)
