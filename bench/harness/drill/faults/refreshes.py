"""Edits and refreshes the site repeatedly, rotating through the nodes. Every third version is invalid."""

from collections.abc import Iterator

from ..check import Check, check_at_least, check_at_most, check_none, check_statuses, wait_until
from ..client import get, post
from ..cluster import Cluster
from ..profile import Profile
from ..resource_usage import ResourceUsage
from ..site_versions import get_expected_home_page, is_broken, write_version
from ..traffic import Traffic


def refresh_repeatedly(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    wrong_statuses, stale_versions, propagation_seconds = [], [], []
    armed_version, baseline_usage = 0, ResourceUsage.of(cluster)
    for version in profile.iterate_until_deadline(profile.refreshes):
        write_version(cluster.site, version)
        refreshed_node = cluster.nodes[version // 4 % len(cluster.nodes)]
        response = post(refreshed_node.management_port, "/actuator/refresh")
        if response.status != (422 if is_broken(version) else 200):
            wrong_statuses.append(f"{response.status} for version {version}")
        armed_version = armed_version if is_broken(version) else version
        page = get_expected_home_page(armed_version)
        if get(refreshed_node.port, "/").text != page:
            stale_versions.append(version)
        lag = wait_until("all nodes agree", lambda: all(get(node.port, "/").text == page for node in cluster.nodes))
        propagation_seconds.append(response.seconds + lag)
        if version == profile.refreshes // 10:
            baseline_usage = ResourceUsage.of(cluster)

    versions = range(1, version + 1)
    yield check_at_least("Refreshes", len(versions), profile.refreshes)
    yield check_none("Refreshes wrongly armed or rejected", wrong_statuses, len(versions))
    yield check_none("Stale pages from the refreshed node", stale_versions, len(versions))
    yield check_at_most(
        "The slowest refresh to reach every node", max(propagation_seconds), 2 * profile.tolerance, " s"
    )
    valid_pages = {get_expected_home_page(version) for version in [0, *versions] if not is_broken(version)}
    pages = list(traffic.home_responses)
    yield check_none(
        "Mixed or broken pages", [response.text for response in pages if response.text not in valid_pages], len(pages)
    )
    yield check_statuses("No post fails", traffic.posts, 200)
    yield from ResourceUsage.of(cluster).check_growth_since(baseline_usage, f"after {profile.refreshes // 10}")
    write_version(cluster.site, armed_version)
