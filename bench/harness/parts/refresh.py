"""Measures the effect on latency of one edit and refresh per second."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from ..load import Load, compare_loads
from ..options import Options
from ..report import Section, Target, format_load_table
from ..servers import Platen, run_platen
from ..sites import create_site, write_files

STYLESHEET = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="../data/catalog.xsl"/>
  <xsl:template match="/"><xsl:apply-imports/><xsl:comment>{edit}</xsl:comment></xsl:template>
</xsl:stylesheet>"""
PAGE = '<page document="data/catalog.xml" stylesheet="xsl/edited.xsl"><param name="q"/></page>'


def add_edited_page(site: Path) -> None:
    write_files(site, {"pages/edited.xml": PAGE, "xsl/edited.xsl": STYLESHEET.format(edit="first")})


def create_refresh_load(server: Platen, site: Path) -> Load:
    """Each edit changes the stylesheet of the page under load, and must appear in the next response."""

    def edit_until(stop: threading.Event) -> None:
        next_edit_time = time.monotonic() + 0.1
        while not stop.wait(next_edit_time - time.monotonic()):
            next_edit_time += 1
            edit = f"edit {time.monotonic_ns()}"
            write_files(site, {"xsl/edited.xsl": STYLESHEET.format(edit=edit)})
            server.refresh()
            if edit.encode() not in server.fetch("/edited"):
                raise RuntimeError("/edited is stale after a refresh")

    @contextmanager
    def edit_in_background() -> Iterator[None]:
        stop = threading.Event()
        with ThreadPoolExecutor() as threads:
            editor = threads.submit(edit_until, stop)
            try:
                yield
            finally:
                stop.set()
            editor.result()

    return Load(server, "/edited?q=NEW", background_task=edit_in_background)


def run_benchmark(options: Options) -> Section:
    site = create_site(options)
    add_edited_page(site)
    with run_platen(options, site) as server:
        loads = {
            "No refresh": Load(server, "/edited?q=NEW"),
            "A refresh every second": create_refresh_load(server, site),
        }
        results = compare_loads(options, loads)
    baseline, refreshed = results.values()
    target = Target(
        "p99 with a refresh every second", "p99 with no refresh", refreshed.p99_ms / baseline.p99_ms, at_most=2
    )
    return Section("Refresh under load", format_load_table("`catalog`", results), [target])
