"""nginx as a round-robin load balancer."""

import getpass
import signal
from collections.abc import Sequence
from pathlib import Path
from string import Template

from ..options import BENCH
from ..server import find_free_port
from .node import Node
from .service import Service


class Balancer(Service):
    def __init__(self, directory: Path, nodes: Sequence[Node]) -> None:
        self.settings = directory / "nginx.conf"
        command = ["/usr/sbin/nginx", "-e", "stderr", "-p", str(directory), "-c", str(self.settings)]
        super().__init__(command, find_free_port(), directory)
        self.configure(nodes)

    def configure(self, nodes: Sequence[Node]) -> None:
        servers = " ".join(f"server 127.0.0.1:{node.port} max_fails=0;" for node in nodes)
        template = Template((BENCH / "balancer.conf").read_text())
        self.settings.write_text(template.safe_substitute(user=getpass.getuser(), port=self.port, nodes=servers))

    def read_upstream_errors(self) -> list[str]:
        """nginx retries a failed read on the next node, so the failure appears only in its log."""
        return [line for line in self.read_log() if "[error]" in line and "upstream" in line]

    def route_to_ready_nodes(self, nodes: Sequence[Node]) -> None:
        """Emulates active health checks, which open-source nginx lacks."""
        self.configure([node for node in nodes if node.is_ready()])
        self.send_signal(signal.SIGHUP)
