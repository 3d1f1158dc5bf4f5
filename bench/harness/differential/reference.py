"""Renders raw files with Chromium's native XSLT, and caches the snapshots."""

import hashlib
import json
import threading
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import cached_property
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import PathLike
from pathlib import Path
from typing import Any

from ..options import ROOT
from .browser import DETERMINISM_SCRIPT, SNAPSHOT_SCRIPT, Browser, Snapshot, read_browser_version, start_browser
from .documents import find_styled_documents, list_files, read_stylesheet_href

CACHE_DIRECTORY = ROOT / "target" / "differential"
MAX_ATTEMPTS_PER_PAGE = 3


class RawFileHandler(SimpleHTTPRequestHandler):
    # Chromium parses the body of a 404 response as the missing DTD or entity.
    error_message_format = ""
    server: "RawFileServer"

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser cancels pending requests when it navigates.
            super().handle()

    def translate_path(self, path: str) -> str:
        """Reads the directory per request, since Chromium opens connections ahead of the next navigation."""
        self.directory = str(self.server.directory)
        return super().translate_path(path)

    def guess_type(self, path: str | PathLike[str]) -> str:
        file = Path(path)
        if file.suffix in (".xsl", ".xslt") or (
            file.suffix not in (".svg", ".xhtml") and file.is_file() and read_stylesheet_href(file)
        ):
            return "application/xml"
        return super().guess_type(path)

    def list_directory(self, path: str | PathLike[str]) -> None:
        self.send_error(404)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class RawFileServer(ThreadingHTTPServer):
    directory = Path()


class Reference:
    def __init__(self, resources: ExitStack) -> None:
        self.resources = resources
        self.browser_version = read_browser_version()
        self.server = resources.enter_context(RawFileServer(("127.0.0.1", 0), RawFileHandler))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        resources.callback(self.server.shutdown)

    @cached_property
    def browser(self) -> Browser:
        return self.resources.enter_context(start_browser(self.server.server_port, native_xslt=True))

    def get_snapshots(self, directory: Path, max_page_count: int) -> dict[str, Snapshot]:
        """Returns a snapshot for each path that was tried, of which at most `max_page_count` rendered."""
        versions = [(path, (directory / path).stat().st_mtime_ns) for path in list_files(directory)]
        key = ascii([directory, versions, max_page_count, self.browser_version, SNAPSHOT_SCRIPT, DETERMINISM_SCRIPT])
        cache_file = CACHE_DIRECTORY / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
        if not cache_file.exists():
            snapshots = self.take_snapshots(directory, max_page_count)
            CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
            cache_file.write_text(json.dumps({path: asdict(snapshot) for path, snapshot in snapshots.items()}))
        return {path: Snapshot(**fields) for path, fields in json.loads(cache_file.read_text()).items()}

    def take_snapshots(self, directory: Path, max_page_count: int) -> dict[str, Snapshot]:
        self.server.directory = directory
        snapshots = {}
        for path in find_styled_documents(directory)[: MAX_ATTEMPTS_PER_PAGE * max_page_count]:
            snapshots[path] = self.browser.take_snapshot(path)
            if sum(not snapshot.failure for snapshot in snapshots.values()) == max_page_count:
                break
        return snapshots
