"""Checks the result of starting three nodes concurrently on an empty database, which every run does first."""

from collections import Counter
from collections.abc import Iterator

from ..check import Check, check_none
from ..cluster import Cluster
from ..profile import Profile
from ..traffic import Traffic


def check_concurrent_start(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    lines = [line for node in cluster.nodes for line in node.read_log()]
    applied = Counter(line.rsplit("/", 1)[1] for line in lines if " : Applied " in line)
    files = [file.name for file in (cluster.site / "migrations").iterdir()]
    yield check_none("Migrations not logged exactly once", [name for name in files if applied[name] != 1], len(files))

    for history in ["platen_history", "platen_site_history"]:
        runs = cluster.database.execute_sql(
            f"SELECT script, COUNT(*), MIN(success) FROM {history} GROUP BY script"
        ).splitlines()
        invalid_runs = [run for run in runs if not run.endswith("\t1\t1")]
        yield check_none(f"Migrations repeated or failed in `{history}`", invalid_runs, len(runs))

    rows = int(cluster.database.execute_sql("SELECT COUNT(*) FROM price"))
    wait_count = sum("Waiting for another node" in line for line in lines)
    yield Check("A migration's insert ran once", f"{rows} row; {wait_count} waits for another node", rows == 1)
