"""MySQL becomes unavailable, by freezing or crashing, and then recovers."""

import time
import uuid
from collections.abc import Callable, Iterator

from ..check import Check, check_at_most, check_statuses, wait_until
from ..client import get, get_latency_quantile
from ..cluster import Cluster
from ..profile import Profile
from ..traffic import Traffic, post_note

# Until a node detects the outage, a post waits for a 5 s timeout or for three 2 s connection validations.
FIRST_REJECTION_SECONDS = 7


def freeze_database(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    return inject_outage(
        cluster, traffic, profile, cluster.mysqld.freeze, profile.frozen_seconds, cluster.mysqld.resume
    )


def crash_database(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    return inject_outage(
        cluster, traffic, profile, cluster.mysqld.kill, profile.frozen_seconds / 3, cluster.mysqld.start
    )


def inject_outage(
    cluster: Cluster,
    traffic: Traffic,
    profile: Profile,
    begin: Callable[[], None],
    seconds: float,
    end: Callable[[], None],
) -> Iterator[Check]:
    initial_log_lines = cluster.count_log_lines()
    traffic.unthrottled = True  # So that the outage begins while posts are in flight.
    traffic.wait_for_responses(30)
    begin()
    traffic.unthrottled = False
    start_time = time.monotonic()
    time.sleep(seconds)
    # With few writers, a short outage could end before every node has detected it.
    wait_until("posts are rejected", lambda: sum(response.start_time > start_time for response in traffic.posts) >= 60)
    probes = [node.get_actuator(f"health/{probe}") for node in cluster.nodes for probe in ["readiness", "liveness"]]
    end_time = time.monotonic()
    end()
    price = cluster.database.execute_sql("UPDATE price SET amount = amount + 1; SELECT amount FROM price").strip()

    def has_recovered() -> bool:
        writes = (post_note(node.port, str(uuid.uuid4())).status == 200 for node in cluster.nodes)
        return all(writes) and all(get(node.port, "/price").text == price for node in cluster.nodes)

    recovery = wait_until("every node has recovered", has_recovered)
    posts = [
        response for response in traffic.posts if start_time < response.start_time and response.end_time < end_time
    ]
    yield check_statuses(f"For {end_time - start_time:.0f} s, writes get 503", posts, 503)
    yield check_statuses("Every other post is stored or gets 503", traffic.posts, 200, 503)
    yield check_at_most("The median rejection", get_latency_quantile(0.5, posts), 0.75 * profile.tolerance, " s")
    yield check_at_most(
        "The slowest post", get_latency_quantile(1, traffic.posts), FIRST_REJECTION_SECONDS * profile.tolerance, " s"
    )
    yield check_at_most("The slowest read", get_latency_quantile(1, traffic.reads), profile.tolerance, " s")
    yield check_statuses("Readiness and liveness stay up", probes, 200)
    yield check_at_most("Every node writes and shows new data again", recovery, 10 * profile.tolerance, " s")
    yield check_at_most(
        "Lines logged by all nodes", cluster.count_log_lines() - initial_log_lines, 40 + time.monotonic() - start_time
    )
