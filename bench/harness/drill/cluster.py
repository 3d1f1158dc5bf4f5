"""Three nodes behind nginx, on one MySQL."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..mysql import MySql, initialize_mysqld
from ..options import BENCH, Options
from ..server import find_free_port
from .balancer import Balancer
from .node import Node
from .profile import Profile
from .service import Service
from .site_versions import write_version

SETTINGS = [
    "--platen.shutdown.notice=5s",
    "--server.forward-headers-strategy=native",
    "--server.tomcat.remoteip.internal-proxies=127.0.0.1/32",
]


@dataclass(frozen=True)
class Cluster:
    site: Path
    database: MySql
    mysqld: Service
    nodes: list[Node]
    balancer: Balancer

    def count_log_lines(self) -> int:
        return sum(len(node.read_log()) for node in self.nodes)


@contextmanager
def run_cluster(options: Options, profile: Profile) -> Iterator[Cluster]:
    """Starts the nodes concurrently, on an empty database."""
    site = options.temp_directory / "site"
    shutil.copytree(BENCH / "sites" / "drill", site)
    write_version(site, 0)
    database = MySql(find_free_port())
    mysqld = Service(initialize_mysqld(options, database.port), database.port, options.temp_directory)
    nodes = [Node(options, site, [*database.get_arguments(), *SETTINGS, *profile.settings]) for _ in range(3)]
    balancer = Balancer(options.temp_directory, nodes)
    with ExitStack() as cleanup:
        for service in [mysqld, *nodes, balancer]:
            cleanup.callback(service.kill)
        mysqld.start()
        database.execute_sql("CREATE DATABASE bench", database="mysql")
        for node in nodes:
            node.launch(profile.jvm)
        for node in nodes:
            node.await_ready()
        balancer.start()
        yield Cluster(site, database, mysqld, nodes, balancer)
