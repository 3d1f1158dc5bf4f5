"""Clients that send slowly, never read, or reset. They connect directly to a node, since nginx would buffer them."""

import socket
import struct
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from ...load import Load
from ...sites import write_files
from ..check import Check, check_at_least, check_at_most, check_statuses, wait_until
from ..client import get, get_latency_quantile
from ..cluster import Cluster
from ..profile import Profile
from ..traffic import Traffic
from .overload import measure_rate

# Exceeds server.tomcat.threads.max.
CLIENTS_PER_KIND = 250

PARTIAL_HEADERS = b"GET / HTTP/1.1\r\nHost: drill\r\nX-Trickle: "
GET = b"GET %s HTTP/1.1\r\nHost: drill\r\n\r\n"
# The partial body is valid JSON, so a node that treated it as complete would store it.
PARTIAL_POST = (
    b"POST /notes HTTP/1.1\r\nHost: drill\r\nContent-Type: application/json\r\nContent-Length: 9999\r\n\r\n"
    b'{"message": "half"}'
)


def connect_slow_clients(cluster: Cluster, traffic: Traffic, profile: Profile) -> Iterator[Check]:
    node = cluster.nodes[0]
    write_files(cluster.site, {"public/large.txt": "x" * 5_000_000})
    baseline_load = Load(node.server, "/search?q=NEW")
    baseline_load.run(4 * profile.rate_seconds)
    baseline_rate = measure_rate(baseline_load, profile)
    initial_log_lines, files, start_time = cluster.count_log_lines(), node.count_open_files(), time.monotonic()
    with ExitStack() as connected:
        slow_senders = []
        for count in range(CLIENTS_PER_KIND):
            connected.enter_context(
                open_connection(node.port, GET % (b"/large.txt" if count % 5 else b"/large?q=%d" % count))
            )
            slow_senders += [
                connected.enter_context(open_connection(node.port, text)) for text in [PARTIAL_HEADERS, PARTIAL_POST]
            ]
            for text in [GET % b"/large.txt", PARTIAL_POST]:
                open_connection(node.port, text).close()
        pages = [get(node.port, "/")]
        idle_seconds = wait_until("no renderer is busy", lambda: node.read_meter("platen_renderers_active") == 0)
        extra_files = node.count_open_files() - files
        for count in range(10 * profile.rate_seconds):
            for sender in slow_senders:
                with suppress(OSError):  # The node has closed the connection.
                    sender.send(b" ")
            pages.append(get(node.port, f"/search?q=meanwhile{count}"))
            time.sleep(0.25)
        dropped = node.read_meter("platen_clients_dropped_total")
    wait_until("the node has closed the connections", lambda: node.count_open_files() <= files + 100)

    yield check_statuses(f"Pages are served among {3 * CLIENTS_PER_KIND} slow clients", pages, 200)
    yield check_at_most("The slowest of those pages", get_latency_quantile(1, pages), 5 * profile.tolerance, " s")
    yield check_at_most("The median of those pages", get_latency_quantile(0.5, pages), 0.1 * profile.tolerance, " s")
    yield check_statuses("Other posts are stored", traffic.posts, 200)
    yield check_at_least("Slow connections that the node closed", dropped, 1)
    yield check_at_most(
        f"Every renderer is free, with {extra_files} more files open", idle_seconds, 5 * profile.tolerance, " s"
    )
    partial_rows = int(cluster.database.execute_sql("SELECT COUNT(*) FROM note WHERE message = 'half'"))
    yield check_at_most("Unfinished posts that were stored", partial_rows, 0)
    yield check_at_most(
        "Lines logged by all nodes",
        cluster.count_log_lines() - initial_log_lines,
        10 + (time.monotonic() - start_time) / 2,
    )
    yield check_at_least(
        "Throughput after / before", measure_rate(baseline_load, profile) / baseline_rate, 0.8 / profile.tolerance
    )


def open_connection(port: int, text: bytes) -> socket.socket:
    """Connects, sends `text` and reads nothing. Closing the socket sends a TCP reset."""
    connection = socket.socket()
    connection.settimeout(60)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.connect(("127.0.0.1", port))
    connection.sendall(text)
    return connection
