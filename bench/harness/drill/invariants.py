"""Invariants that are checked after every fault."""

from collections import Counter
from collections.abc import Iterator

from .check import Check, check_none, check_statuses
from .cluster import Cluster
from .traffic import Traffic


def check_invariants(cluster: Cluster, traffic: Traffic) -> Iterator[Check]:
    yield check_statuses("Every background read succeeds", traffic.reads, 200)

    rows = [line.split("\t") for line in cluster.database.execute_sql("SELECT message, id FROM note").splitlines()]
    stored = {message: int(key) for message, key in rows}
    lost = [message for message, key in traffic.acknowledged.items() if stored.get(message) != key]
    yield check_none("Acknowledged writes lost", lost, len(traffic.acknowledged))
    yield check_none("Duplicate writes", find_duplicates([message for message, _ in rows]), len(rows))
    yield check_none(
        "Duplicate IDs", find_duplicates([str(allocated_id) for allocated_id in traffic.ids]), len(traffic.ids)
    )

    exited_ports = [node.port for node in cluster.nodes if node.server.has_exited()]
    yield check_none("Nodes that exited unexpectedly", exited_ports, len(cluster.nodes))


def find_duplicates(values: list[str]) -> list[str]:
    return [value for value, count in Counter(values).items() if count > 1]
