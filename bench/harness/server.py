"""A process that listens on loopback for the duration of a `with` block."""

import os
import signal
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPResponse
from pathlib import Path

START_TIMEOUT_SECONDS = 120
ALLOCATED_PORTS: set[int] = set()


def find_free_port() -> int:
    """Never returns a port twice, since a port remains unbound until its server has started."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = int(probe.getsockname()[1])
    if port in ALLOCATED_PORTS:
        return find_free_port()
    ALLOCATED_PORTS.add(port)
    return port


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def get_url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.port}{path}"

    def has_exited(self) -> bool:
        return os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None

    def await_port(self) -> None:
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while time.monotonic() < deadline and not self.has_exited():
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.01)
        raise RuntimeError(f"Nothing listens on port {self.port}")

    def wait_until_idle(self) -> None:
        """Waits up to 5 s for JIT compilation to finish, since it would slow the next server's round."""
        for _ in range(100):
            before = self.read_cpu_ticks()
            time.sleep(0.05)
            if self.read_cpu_ticks() - before < 2:
                return

    def read_cpu_ticks(self) -> int:
        return sum(map(int, Path(f"/proc/{self.pid}/stat").read_text().split()[13:15]))

    def open(
        self, path: str, method: str = "GET", headers: Iterable[tuple[str, str]] = (), body: bytes | None = None
    ) -> HTTPResponse:
        """Raises unless the response status is successful."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(self.get_url(path), body, headers=dict(headers), method=method)
        response: HTTPResponse = opener.open(request, timeout=60)
        return response

    def fetch(self, path: str, method: str = "GET", headers: Iterable[tuple[str, str]] = ()) -> bytes:
        with self.open(path, method, headers) as response:
            return response.read()

    def read_peak_megabytes(self) -> int:
        """Returns the peak resident set size of the process plus that of its children."""
        workers = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        statuses = [Path(f"/proc/{pid}/status").read_text() for pid in [self.pid, *workers]]
        return sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) // 1024


@contextmanager
def run_server(
    command: list[str], port: int, directory: Path, wait: bool = True, env: Mapping[str, str] | None = None
) -> Iterator[Server]:
    """Runs `command` in `directory`, waits for `port` if `wait` is set, and sends SIGKILL on exit."""
    log = directory / f"{port}.log"
    with log.open("a") as output:
        process = subprocess.Popen(
            command, cwd=directory, env=env, stdout=output, stderr=output, start_new_session=True
        )
    try:
        server = Server(process.pid, port)
        if wait:
            server.await_port()
        yield server
    except Exception as failure:
        failure.add_note(f"The log of {command[0]} on port {port} ends:\n{log.read_text()[-1500:]}")
        raise
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
