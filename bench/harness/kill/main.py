"""Ages one embedded database, then kills Platen under writes, exhausts its disk space and measures the file."""

import argparse
import os
import random
import resource
import shlex
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..options import ROOT
from ..server import Server, find_free_port, run_server
from .workload import Workload

# Two rows, an index entry and a receipt take about 400 bytes.
MAX_FILE_BYTES_PER_POST = 4 * 400
MAX_FILE_OVERHEAD_BYTES = 2 << 20


@dataclass(frozen=True)
class Node:
    site: Server
    actuator: Server
    log_file: Path

    def is_compacting(self) -> bool:
        log = self.log_file.read_bytes()
        return log.rfind(b"Compaction started") > log.rfind(b"Compaction finished")


def wait_until(condition: Callable[[], bool], timeout_seconds: float) -> bool:
    deadline = time.monotonic() + timeout_seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.003)
    return True


@contextmanager
def start_node(command: list[str], directory: Path) -> Iterator[Node]:
    port, actuator_port = find_free_port(), find_free_port()
    arguments = [
        str(directory / "site"),
        f"--platen.data-dir={directory / 'data'}",
        f"--server.port={port}",
        f"--management.server.port={actuator_port}",
        "--logging.level.dev.platen.database.h2.H2Compactor=debug",
    ]
    with run_server([*command, *arguments], port, directory) as site:
        actuator = Server(site.pid, actuator_port)
        actuator.await_port()
        yield Node(site, actuator, directory / f"{port}.log")


def kill_under_writes(node: Node, workload: Workload, wait_for_compaction: bool) -> bool:
    """Returns whether the kill interrupted a compaction."""
    post_count, id_count = workload.get_post_count(), workload.id_count
    with workload.run_in_background(node.site, node.actuator):
        if not wait_until(lambda: workload.get_post_count() > post_count + 20 and workload.id_count > id_count, 60):
            raise AssertionError("Posts or ID requests made no progress in 60 s")
        time.sleep(random.uniform(0, 1))
        if wait_for_compaction and wait_until(node.is_compacting, 4):
            time.sleep(random.expovariate(1 / 0.015))
        os.kill(node.site.pid, signal.SIGKILL)
    return node.is_compacting()


def exhaust_disk_space(node: Node, workload: Workload, database_file: Path) -> None:
    """RLIMIT_FSIZE fails a write as a full disk does, and needs no privilege."""
    soft_limit, hard_limit = resource.prlimit(node.site.pid, resource.RLIMIT_FSIZE)
    failure_count = workload.failure_count
    with workload.run_in_background(node.site, node.actuator):
        resource.prlimit(node.site.pid, resource.RLIMIT_FSIZE, (database_file.stat().st_size // 2, hard_limit))
        if not wait_until(lambda: workload.failure_count > failure_count, 60):
            raise AssertionError("No request failed within 60 s of setting RLIMIT_FSIZE")
        time.sleep(2)
        resource.prlimit(node.site.pid, resource.RLIMIT_FSIZE, (soft_limit, hard_limit))
        post_count = workload.get_post_count()
        if not wait_until(lambda: workload.get_post_count() > post_count + 20, 30):
            raise AssertionError("Posts still fail 30 s after RLIMIT_FSIZE was restored")
    workload.verify_rows(node.site)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="number of kills")
    parser.add_argument("--full-disks", type=int, default=3, help="number of times that writes to the file fail")
    parser.add_argument("--age", type=float, default=50, help="seconds of writes before the first kill")
    parser.add_argument("--writers", type=int, default=4, help="number of concurrent form clients")
    parser.add_argument("--pause", type=float, default=0.02, help="seconds between the requests of one client")
    default_command = shlex.join(["java", "-XX:TieredStopAtLevel=1", "-jar", str(ROOT / "target" / "platen.jar")])
    parser.add_argument("--command", default=default_command, help="the command that starts Platen")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    command = shlex.split(arguments.command)
    directory = Path(tempfile.mkdtemp(prefix="platen-kill-"))
    print(f"Working in {directory}, which is retained after a failure", flush=True)
    shutil.copytree(ROOT / "bench" / "sites" / "kill", directory / "site")
    database_file = directory / "data" / "platen.mv.db"
    workload = Workload(arguments.writers, arguments.pause)

    compaction_kill_count = 0
    for kill_index in range(arguments.kills):
        with start_node(command, directory) as node:
            workload.verify_rows(node.site)
            if kill_index == 0:
                with workload.run_in_background(node.site, node.actuator):
                    time.sleep(arguments.age)
            compaction_kill_count += kill_under_writes(node, workload, wait_for_compaction=kill_index % 2 == 1)
        print(
            f"kills={kill_index + 1} during_compaction={compaction_kill_count} posts={workload.get_post_count()}",
            f"ids={workload.id_count} file_bytes={database_file.stat().st_size}",
            flush=True,
        )

    with start_node(command, directory) as node:
        workload.verify_rows(node.site)
        workload.allocate_ids(node.actuator)
        for _ in range(arguments.full_disks):
            exhaust_disk_space(node, workload, database_file)
        max_bytes = MAX_FILE_OVERHEAD_BYTES + MAX_FILE_BYTES_PER_POST * workload.get_post_count()
        if not wait_until(lambda: database_file.stat().st_size <= max_bytes, 30):
            raise AssertionError(f"The file has {database_file.stat().st_size} bytes; expected at most {max_bytes}")
    print(
        f"Passed: kills={arguments.kills} during_compaction={compaction_kill_count} full_disks={arguments.full_disks}",
        f"posts={workload.get_post_count()} ids={workload.id_count} file_bytes={database_file.stat().st_size}",
    )
    shutil.rmtree(directory)
