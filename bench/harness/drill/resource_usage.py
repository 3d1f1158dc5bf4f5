"""Samples the nodes' heap, threads and open files to detect leaks."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..parts.heap import measure_live_heap_megabytes
from .check import Check
from .cluster import Cluster

# Thread and connection pools fluctuate by about this much.
MAX_GROWTH = {"Live heap, MB": 6, "Threads": 25, "Open files": 25}


@dataclass(frozen=True)
class ResourceUsage:
    by_node: list[tuple[float, int, int]]

    @staticmethod
    def of(cluster: Cluster) -> "ResourceUsage":
        return ResourceUsage(
            [
                (measure_live_heap_megabytes(node.server), node.count_threads(), node.count_open_files())
                for node in cluster.nodes
            ]
        )

    def check_growth_since(self, baseline: "ResourceUsage", baseline_label: str) -> Iterator[Check]:
        """Checks each resource on the node where it grew most."""
        for index, (name, max_growth) in enumerate(MAX_GROWTH.items()):
            pairs = [(old[index], new[index]) for old, new in zip(baseline.by_node, self.by_node, strict=True)]
            before, after = max(pairs, key=lambda pair: pair[1] - pair[0])
            actual = f"{before:.4g} {baseline_label}, {after:.4g} at the end (at most {max_growth} more)"
            yield Check(f"{name}: no growth", actual, after - before <= max_growth)
