"""Serves one directory after another from one Platen process, to a browser without XSLT."""

import re
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ..server import Server, find_free_port, run_server
from .browser import Snapshot, start_browser
from .documents import list_files


class Platen:
    def __init__(self, command: list[str], resources: ExitStack) -> None:
        work_directory = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="platen-differential-")))
        self.served_directory = work_directory / "static"
        self.served_directory.mkdir()
        port, actuator_port = find_free_port(), find_free_port()
        arguments = [str(self.served_directory), f"--server.port={port}", f"--management.server.port={actuator_port}"]
        server = resources.enter_context(run_server([*command, *arguments], port, work_directory))
        self.actuator = Server(server.pid, actuator_port)
        self.actuator.await_port()
        self.log = resources.enter_context((work_directory / f"{port}.log").open(errors="replace"))
        self.browser = resources.enter_context(start_browser(port, native_xslt=False))

    def serve_directory(self, directory: Path) -> None:
        """Replaces the served files, since root-relative URLs need `directory` at the root of the origin."""
        shutil.rmtree(self.served_directory)
        for path in list_files(directory):
            (self.served_directory / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(directory / path, self.served_directory / path)
        self.actuator.fetch("/actuator/refresh", "POST")

    def take_snapshot(self, path: str) -> Snapshot:
        """A failure includes the cause that Platen logged."""
        self.log.read()
        snapshot = self.browser.take_snapshot(path)
        if snapshot.failure and (cause := re.search(r" failed: (.*)", self.log.read())):
            return Snapshot(f"{snapshot.failure}: {cause[1]}")
        return snapshot
