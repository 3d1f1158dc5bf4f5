"""Parses the command line, injects the faults into one cluster, and prints the results."""

import argparse
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ..build import build
from ..main import describe_machine
from ..options import ROOT, Options
from ..report import format_table
from .check import Check, check_none
from .cluster import Cluster, run_cluster
from .faults import clients, crawl, outages, overload, refreshes, restarts, start
from .invariants import check_invariants
from .profile import FULL, SHORT, Profile
from .traffic import Traffic

LOG_DIRECTORY = ROOT / "target" / "drill"

FAULTS: dict[str, Callable[[Cluster, Traffic, Profile], Iterator[Check]]] = {
    "start": start.check_concurrent_start,
    "kill": restarts.kill_nodes,
    "roll": restarts.restart_nodes,
    "freeze": outages.freeze_database,
    "crash": outages.crash_database,
    "refresh": refreshes.refresh_repeatedly,
    "crawl": crawl.crawl_unique_urls,
    "overload": overload.overload_cluster,
    "clients": clients.connect_slow_clients,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Injects faults into a cluster. Fails if any check fails.")
    parser.add_argument("faults", nargs="*", metavar="FAULT", default=list(FAULTS), help=", ".join(FAULTS))
    parser.add_argument("--short", action="store_true", help="smaller faults and relaxed time limits")
    parser.add_argument("--seconds", type=float, default=FULL.fault_seconds, help="time limit for each long fault")
    parser.add_argument("--no-build", action="store_true", help="use the build of the last bench/drill or bench/run")
    arguments = parser.parse_args()
    if unknown := set(arguments.faults) - set(FAULTS):
        parser.error(f"unknown fault {unknown.pop()}; the faults are {', '.join(FAULTS)}")
    return arguments


def inject_fault(name: str, cluster: Cluster, profile: Profile) -> bool:
    """Injects one fault under traffic, prints its table, and returns whether every check passed."""
    start_time = time.monotonic()
    traffic = Traffic(cluster)
    dropped_before = len(cluster.balancer.read_upstream_errors())
    with traffic.run_in_background():
        checks = list(FAULTS[name](cluster, traffic, profile))
    checks += check_invariants(cluster, traffic)
    if name != "kill":
        dropped = cluster.balancer.read_upstream_errors()[dropped_before:]
        checks.append(check_none("Requests that a node dropped", dropped, len(traffic.reads) + len(traffic.posts)))
    rows = [[check.description, check.actual, "yes" if check.passed else "**NO**"] for check in checks]
    print(
        f"### `{name}`, {time.monotonic() - start_time:.0f} s\n\n{format_table(['Check', 'Actual', 'Passed'], rows)}\n",
        flush=True,
    )
    return all(check.passed for check in checks)


def main() -> None:
    arguments = parse_arguments()
    profile = replace(SHORT if arguments.short else FULL, fault_seconds=arguments.seconds)
    for stop in [signal.SIGTERM, signal.SIGHUP, signal.SIGALRM]:  # Unwinds the stack, which stops the servers.
        signal.signal(stop, lambda number, _: sys.exit(f"bench/drill was stopped by {signal.Signals(number).name}."))
    signal.alarm(profile.deadline_seconds)
    _, max_open_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max_open_files, max_open_files))
    if not arguments.no_build:
        build()
    with tempfile.TemporaryDirectory(prefix="platen-drill-") as directory:
        options = Options(seed=1, scale=1, rounds=1, seconds=1, warmup=0, heap="256m", temp_directory=Path(directory))
        try:
            with run_cluster(options, profile) as cluster:
                failed = [
                    name for name in FAULTS if name in arguments.faults and not inject_fault(name, cluster, profile)
                ]
        finally:
            shutil.rmtree(LOG_DIRECTORY, ignore_errors=True)
            LOG_DIRECTORY.mkdir(parents=True, exist_ok=True)
            for log in options.temp_directory.glob("*.log"):
                shutil.copy(log, LOG_DIRECTORY)
    print(f"{describe_machine()}.")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}. The servers' logs are in {LOG_DIRECTORY}.")
