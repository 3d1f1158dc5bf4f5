"""Sends each request to a loopback port on a new connection."""

import time
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException

NO_RESPONSE = 0


@dataclass(frozen=True)
class Response:
    status: int
    text: str
    start_time: float
    end_time: float

    @property
    def seconds(self) -> float:
        return self.end_time - self.start_time


def get(port: int, path: str) -> Response:
    return send_request(port, "GET", path, None, {})


def post(port: int, path: str, json: str = "{}", key: str | None = None) -> Response:
    headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
    return send_request(port, "POST", path, json.encode(), headers)


def send_request(port: int, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> Response:
    start_time = time.monotonic()
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Response(response.status, response.read().decode(), start_time, time.monotonic())
    except (OSError, HTTPException) as failure:
        return Response(NO_RESPONSE, repr(failure), start_time, time.monotonic())


def get_latency_quantile(fraction: float, responses: Iterable[Response]) -> float:
    """Returns the latency in seconds at quantile `fraction`, or infinity if `responses` is empty."""
    times = sorted(response.seconds for response in responses)
    return times[round(fraction * (len(times) - 1))] if times else float("inf")
