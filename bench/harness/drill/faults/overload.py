"""Open-loop load at ten times the rendering capacity: requests arrive whether or not earlier ones have completed."""

import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from ...load import Load
from ..check import Check, check_at_least, check_at_most, check_statuses
from ..client import get, get_latency_quantile
from ..cluster import Cluster
from ..profile import Profile
from ..traffic import Traffic

MAX_CLIENTS = 800
PROBED_ENDPOINTS = ["health/readiness", "console"]


def overload_cluster(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    # At most one connection per renderer of the cluster on two cores, so that no request is queued.
    baseline_load = Load(cluster.balancer.server, "/heavy?q=NEW", connections=6)
    baseline_load.run(3 * profile.rate_seconds)
    capacity = measure_rate(baseline_load, profile)
    initial_log_lines, start_time = cluster.count_log_lines(), time.monotonic()
    with ThreadPoolExecutor(MAX_CLIENTS) as clients, ThreadPoolExecutor(6) as probe_executor:
        requests, health_probes = [], []
        for count in range(round(10 * capacity * profile.overload_seconds)):
            time.sleep(max(0, start_time + count / (10 * capacity) - time.monotonic()))
            requests.append(clients.submit(get, cluster.balancer.port, f"/heavy?q={uuid.uuid4().hex[:12]}"))
            if count % round(10 * capacity) == 0:
                health_probes += [
                    probe_executor.submit(node.get_actuator, each)
                    for node in cluster.nodes
                    for each in PROBED_ENDPOINTS
                ]
    responses, probe_responses = [each.result() for each in requests], [each.result() for each in health_probes]
    seconds = max(each.start_time for each in responses) - start_time
    rejected = [each for each in responses if each.status == 503]
    served = sum(each.status == 200 and each.end_time - start_time < seconds for each in responses)
    offered = len(responses) / seconds

    yield check_at_least(
        f"Offered load / capacity of {capacity:.0f} pages per second", offered / capacity, 9 / profile.tolerance
    )
    yield check_statuses("Each client gets the page or 503", responses, 200, 503)
    if profile.tolerance == 1 or rejected:  # On a busy machine, the capacity may have been measured far too low.
        yield check_at_most("The median 503", get_latency_quantile(0.5, rejected), 0.1 * profile.tolerance**2, " s")
    if profile.tolerance == 1:
        steady_state = [each for each in rejected if each.start_time - start_time > seconds / 3]
        yield check_at_most("99% of the 503s, after the first third", get_latency_quantile(0.99, steady_state), 1, " s")
    yield check_at_least("Throughput during overload / capacity", served / seconds / capacity, 0.6 / profile.tolerance)
    yield check_statuses("Each post is stored or gets 503", traffic.posts, 200, 503)
    yield check_statuses("Health and the console respond", probe_responses, 200)
    yield check_at_most("The slowest of those", get_latency_quantile(1, probe_responses), 3 * profile.tolerance, " s")
    yield check_at_most(
        "99% of the reads of cached pages", get_latency_quantile(0.99, traffic.reads), profile.tolerance, " s"
    )
    yield check_at_most(
        "Lines logged by all nodes",
        cluster.count_log_lines() - initial_log_lines,
        10 + (time.monotonic() - start_time) / 2,
    )
    yield check_at_least(
        "Throughput after / before", measure_rate(baseline_load, profile) / capacity, 0.8 / profile.tolerance
    )


def measure_rate(load: Load, profile: Profile) -> float:
    """Returns the higher rate of two rounds, and at least 1."""
    return max(1, *(load.run(profile.rate_seconds).per_second for _ in range(2)))
