"""A crawler requests unique paths and parameter values."""

import time
from collections.abc import Iterator

from ...load import Load
from ..check import Check, check_at_least, check_at_most, check_none, check_statuses, wait_until
from ..cluster import Cluster
from ..profile import Profile
from ..resource_usage import ResourceUsage
from ..traffic import Traffic

ITEM_TAG = 'source="item"'


def crawl_unique_urls(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    errors = count_server_errors(cluster)
    request_count = crawl_half(cluster, profile)
    halfway, known_series = ResourceUsage.of(cluster), list_series(cluster)
    request_count += crawl_half(cluster, profile)

    yield check_at_least("Distinct URLs", request_count, profile.urls)
    yield check_at_most("5xx responses", count_server_errors(cluster) - errors, 0)
    yield from ResourceUsage.of(cluster).check_growth_since(halfway, "halfway")
    yield check_none("New meter series", list_series(cluster) - known_series, len(known_series))

    def sum_item_meter(meter_name: str) -> float:
        return sum(node.read_meter(meter_name, ITEM_TAG) for node in cluster.nodes)

    wait_until("the crawler's data has expired", lambda: sum_item_meter("platen_sources_entries") == 0, 60)
    loads = sum_item_meter("platen_sources_loads_seconds_count")
    time.sleep(4)  # Longer than the source's ttl.
    later_loads = sum_item_meter("platen_sources_loads_seconds_count") - loads
    yield Check(
        "No lasting background work",
        f"{later_loads:.0f} loads after the crawler's {loads:,.0f}",
        later_loads == 0 < loads,
    )
    yield check_statuses("No post fails", traffic.posts, 200)


def crawl_half(cluster: Cluster, profile: Profile) -> int:
    """Sends 50% of the crawl, alternating a query parameter, a missing path, and a route with an SQL source."""
    balancer = cluster.balancer.server
    load_fractions = {
        Load(balancer, "/search?q=NEW&NEW=1"): 1,
        Load(balancer, "/NEW/NEW.css", expects_errors=True): 0.5,
        Load(balancer, "/items/NEW"): 0.25,
    }
    request_count = 0
    for _ in profile.iterate_until_deadline(profile.urls, fraction=0.5):
        request_count += sum(
            load.run(fraction * profile.rate_seconds).requests for load, fraction in load_fractions.items()
        )
        if 2 * request_count >= profile.urls:
            break
    return request_count


def count_server_errors(cluster: Cluster) -> float:
    samples = [each for node in cluster.nodes for each in node.read_meters().items()]
    counts = [(name, value) for name, value in samples if name.startswith("http_server_requests_seconds_count{")]
    return sum(value for name, value in counts if 'outcome="SERVER_ERROR"' in name)


def list_series(cluster: Cluster) -> set[tuple[int, str]]:
    """Excludes jvm_gc_*, since the JVM adds a series for each new garbage collection cause."""
    return {
        (node.port, name) for node in cluster.nodes for name in node.read_meters() if not name.startswith("jvm_gc_")
    }
