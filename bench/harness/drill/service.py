"""A server that can be signalled, killed, and started again on the same port."""

import os
import signal
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..server import Server, run_server


class Service:
    server: Server

    def __init__(self, command: list[str], port: int, directory: Path) -> None:
        self.command = command
        self.port = port
        self.directory = directory
        self.exit_stack = ExitStack()

    def launch(self, options: Sequence[str] = ()) -> None:
        """Starts the process without waiting. `options` are inserted after the program name."""
        command = [self.command[0], *options, *self.command[1:]]
        self.server = self.exit_stack.enter_context(run_server(command, self.port, self.directory, wait=False))

    def start(self) -> None:
        self.launch()
        self.server.await_port()

    def send_signal(self, signal_number: signal.Signals) -> None:
        os.kill(self.server.pid, signal_number)

    def freeze(self) -> None:
        """Returns once every thread has stopped."""
        self.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.server.pid, os.WSTOPPED)

    def resume(self) -> None:
        self.send_signal(signal.SIGCONT)

    def kill(self) -> None:
        self.exit_stack.close()

    def read_log(self) -> list[str]:
        """Returns the log lines of every run of this service."""
        return (self.directory / f"{self.port}.log").read_text(errors="replace").splitlines()
