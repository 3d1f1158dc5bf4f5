"""Stops nodes with SIGKILL or SIGTERM, and restarts them."""

import signal
from collections.abc import Iterator

from ..check import Check, check_at_least, check_none, check_statuses, wait_until
from ..cluster import Cluster
from ..profile import QUICK_START, Profile
from ..traffic import Traffic


def kill_nodes(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    for count in profile.iterate_until_deadline(profile.kills):
        node = cluster.nodes[count % len(cluster.nodes)]
        traffic.unthrottled = True  # So that the node is killed while posts are in flight.
        traffic.wait_for_responses(30)
        node.kill()
        traffic.unthrottled = False
        is_final_restart = count + len(cluster.nodes) > profile.kills
        node.launch(profile.jvm if is_final_restart else QUICK_START)
        node.await_ready()
    yield check_at_least("Kills", count, profile.kills)
    # A duplicate key would violate the table's constraint and produce another status.
    yield check_statuses("A post is stored, or interrupted and retried", traffic.posts, 200, 502)


def restart_nodes(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    nodes = cluster.nodes[: profile.nodes_restarted]
    closed_while_ready = []
    for node in nodes:
        traffic.unthrottled = True
        node.send_signal(signal.SIGTERM)
        wait_until("readiness goes down", lambda: not node.is_ready())
        if node.get_actuator("health/readiness").status != 503:
            closed_while_ready.append(node.port)
        cluster.balancer.route_to_ready_nodes(cluster.nodes)
        traffic.wait_for_responses()
        traffic.unthrottled = False
        wait_until("the node exits", node.server.has_exited)
        node.kill()
        node.launch(profile.jvm)
        node.await_ready()
        cluster.balancer.route_to_ready_nodes(cluster.nodes)
        traffic.wait_for_responses()
    yield check_none("Nodes that closed without first failing readiness", closed_while_ready, len(nodes))
    yield check_statuses("No post fails", traffic.posts, 200)
