"""Starts Platen and its peers."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template

from .build import build_peer_command, build_platen_command
from .options import BENCH, Options
from .server import Server, find_free_port, run_server

# The peers get every server setting that affects Platen's throughput. Peer.java sets Tomcat's write buffer.
PEER_SETTINGS = [
    "--server.tomcat.accept-count=1024",
    "--server.tomcat.max-keep-alive-requests=10000",
    "--spring.mvc.formcontent.filter.enabled=false",
    "--spring.mvc.publish-request-handled-events=false",
    "--spring.servlet.encoding.enabled=false",
    "--spring.servlet.multipart.enabled=false",
    "--spring.web.resources.add-mappings=false",
]


@dataclass(frozen=True)
class Platen(Server):
    management_port: int

    @cached_property
    def actuator(self) -> Server:
        """Waits for the management port, which opens after the page port."""
        server = Server(self.pid, self.management_port)
        server.await_port()
        return server

    def refresh(self) -> None:
        self.actuator.fetch("/actuator/refresh", "POST")


def build_loopback_arguments(port: int) -> list[str]:
    return ["--server.address=127.0.0.1", f"--server.port={port}"]


@contextmanager
def run_platen(options: Options, site: Path, *settings: str) -> Iterator[Platen]:
    port, management = find_free_port(), find_free_port()
    command = [
        *build_platen_command(options),
        str(site),
        *build_loopback_arguments(port),
        f"--management.server.port={management}",
    ]
    with run_server([*command, *settings], port, options.temp_directory) as server:
        yield Platen(server.pid, port, management)


def run_peer(
    options: Options, profile: str, *settings: str, class_path: Sequence[Path] = ()
) -> AbstractContextManager[Server]:
    port = find_free_port()
    command = [
        *build_peer_command(options, class_path),
        f"--spring.profiles.active={profile}",
        *build_loopback_arguments(port),
    ]
    return run_server([*command, *PEER_SETTINGS, *settings], port, options.temp_directory)


def format_nginx_location(name: str, document: Path, stylesheet: Path, directives: str = "") -> str:
    return f"    location = /{name} {{ alias {document}; xslt_stylesheet {stylesheet}; {directives} }}\n"


def run_nginx(
    options: Options, pages: Path, template_name: str = "nginx.conf", **variables: object
) -> AbstractContextManager[Server]:
    port = find_free_port()
    settings = options.temp_directory / template_name
    template = Template((BENCH / template_name).read_text())
    settings.write_text(template.safe_substitute(variables, port=port, pages=pages, user=getpass.getuser()))
    command = ["/usr/sbin/nginx", "-e", "stderr", "-p", str(options.temp_directory), "-c", str(settings)]
    return run_server(command, port, options.temp_directory)
