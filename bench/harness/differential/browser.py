"""Drives a headless Chromium through its DevTools pipe, and takes snapshots of pages."""

import json
import os
import queue
import signal
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from subprocess import DEVNULL, PIPE, Popen, check_output
from typing import IO, Any
from urllib.parse import quote

from ..options import ROOT

# Both browsers use this host, so that URLs are equal in their DOMs. Each maps it to its own server's port.
HOST = "localhost:8080"
ORIGIN = f"http://{HOST}"
SNAPSHOT_SCRIPT = (ROOT / "src/test/resources/browser/snapshot.js").read_text()
DETERMINISM_SCRIPT = """{
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const now = Date.UTC(2030, 0, 1, 12);
  Date.now = () => now;
  Date = new Proxy(Date, {
    construct: (target, values) => new target(...(values.length ? values : [now])),
    apply: (target) => new target(now).toString(),
  });
  alert = confirm = prompt = print = open = () => null;
}"""
PAGE_TIMEOUT_SECONDS = 60
SETTLE_INTERVAL_SECONDS = 0.1
MAX_SNAPSHOT_COUNT = 10

Message = dict[str, Any]


class ProtocolError(Exception):
    """Chromium answered a DevTools command with an error."""


@dataclass(frozen=True)
class Snapshot:
    """`failure` is why the page did not render, or empty if `lines` describe it."""

    failure: str
    lines: list[str] = field(default_factory=list)


class Browser:
    def __init__(self, commands: IO[bytes], responses: IO[bytes]) -> None:
        self.commands = commands
        self.messages: queue.Queue[Message] = queue.Queue()
        self.command_id = 0
        self.session_id = ""
        # The thread has its own descriptor, because it may still read after `responses` is closed.
        threading.Thread(target=self.read_messages, args=[os.dup(responses.fileno())], daemon=True).start()
        self.send_command("Browser.setDownloadBehavior", behavior="deny")
        self.open_tab()

    def read_messages(self, descriptor: int) -> None:
        remainder = b""
        while chunk := os.read(descriptor, 1 << 20):
            *messages, remainder = (remainder + chunk).split(b"\0")
            for message in messages:
                self.messages.put(json.loads(message))
        os.close(descriptor)

    def wait_for_message(self, **fields: object) -> Message:
        """Discards messages until one has all `fields`. Raises queue.Empty after PAGE_TIMEOUT_SECONDS."""
        deadline = time.monotonic() + PAGE_TIMEOUT_SECONDS
        while True:
            message = self.messages.get(timeout=max(0, deadline - time.monotonic()))
            if fields.items() <= message.items():
                return message

    def send_command(self, method: str, **parameters: object) -> Message:
        self.command_id += 1
        command = {"id": self.command_id, "method": method, "params": parameters}
        if not method.startswith(("Browser.", "Target.")):
            command["sessionId"] = self.session_id
        self.commands.write(json.dumps(command).encode() + b"\0")
        self.commands.flush()
        response = self.wait_for_message(id=self.command_id)
        if "error" in response:
            raise ProtocolError(f"{method} failed: {response['error']}")
        return dict(response["result"])

    def open_tab(self) -> None:
        self.target_id = self.send_command("Target.createTarget", url="about:blank")["targetId"]
        self.session_id = self.send_command("Target.attachToTarget", targetId=self.target_id, flatten=True)["sessionId"]
        self.send_command("Page.enable")
        self.send_command("Page.addScriptToEvaluateOnNewDocument", source=DETERMINISM_SCRIPT)
        self.send_command("Network.enable")
        self.send_command("Network.setCacheDisabled", cacheDisabled=True)

    def take_snapshot(self, path: str) -> Snapshot:
        try:
            self.send_command("Storage.clearDataForOrigin", origin=ORIGIN, storageTypes="cookies,local_storage")
            navigation = self.send_command("Page.navigate", url=f"{ORIGIN}/{quote(path)}")
            if "errorText" in navigation:
                return Snapshot(navigation["errorText"])
            self.wait_for_message(method="Page.frameStoppedLoading", params={"frameId": navigation["frameId"]})
            return self.wait_until_stable()
        except queue.Empty:
            self.send_command("Target.closeTarget", targetId=self.target_id)
            self.open_tab()
            return Snapshot(f"timeout after {PAGE_TIMEOUT_SECONDS} s")

    def wait_until_stable(self) -> Snapshot:
        """Returns the first snapshot that equals its predecessor."""
        previous = None
        for _ in range(MAX_SNAPSHOT_COUNT):
            try:
                response = self.send_command("Runtime.evaluate", expression=SNAPSHOT_SCRIPT, returnByValue=True)
            except ProtocolError:  # A script navigated, which destroyed the execution context.
                response = {"result": {}}
            current = response["result"].get("value")
            if current and current == previous:
                return Snapshot(**current)
            previous = current
            time.sleep(SETTLE_INTERVAL_SECONDS)
        return Snapshot("unstable DOM")


def read_browser_version() -> str:
    return check_output(["chromium", "--version"], stderr=DEVNULL, text=True).strip()


@contextmanager
def start_browser(port: int, native_xslt: bool) -> Iterator[Browser]:
    """The browser reaches `port` on loopback as HOST, and no other host, address or port."""
    with tempfile.TemporaryDirectory(prefix="platen-chromium-", ignore_cleanup_errors=True) as profile_directory:
        command = [
            # Chromium reads commands from descriptor 3, and writes responses to descriptor 4.
            *["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"],
            *["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage"],
            *["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
            *["--lang=en", "--window-size=1280,900", "--disable-back-forward-cache", "--no-proxy-server"],
            *(["--no-sandbox"] if os.getuid() == 0 else []),
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{port}, MAP * ~NOTFOUND",
            "--enable-features=XSLT" if native_xslt else "--disable-features=XSLT",
            # By default Chromium inserts a deprecation banner into the DOM of a transformed document.
            *(["--disable-features=GenerateXSLTWarningBanner"] if native_xslt else []),
            f"--user-data-dir={profile_directory}",
        ]
        with Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True) as process:
            try:
                assert process.stdin and process.stdout
                yield Browser(process.stdin, process.stdout)
            finally:
                os.killpg(process.pid, signal.SIGKILL)
