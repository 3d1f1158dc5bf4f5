"""Runs every load on one large site in a heap of 256 MB. An OutOfMemoryError exits the JVM and fails the run."""

import json
import re
import subprocess
from dataclasses import replace

from ..load import Load
from ..mysql import run_mysql
from ..options import Options
from ..report import Section, format_number, format_table
from ..server import Server
from ..servers import Platen, run_platen
from ..sites import PAGES, create_site
from . import form, large_site, refresh, sources


def run_benchmark(options: Options) -> Section:
    options = replace(options, heap="256m")
    site = create_site(options, "sources", "form")
    sources.add_rows(site)
    refresh.add_edited_page(site)
    large_site.add_pages(site, options.scale)
    with run_mysql(options) as database, run_platen(options, site, *database.get_arguments()) as server:
        # The refresh load runs first, since each refresh clears the page cache.
        loads = [refresh.create_refresh_load(server, site), form.create_post_load(server)]
        loads += [Load(server, f"/{page}?q=NEW") for page in ["sql", "section0/page0", *PAGES]]
        requests = sum(load.run(4 * options.seconds).requests for load in loads)
        row = [
            f"{requests:,}",
            format_number(read_cache_megabytes(server)),
            format_number(measure_live_heap_megabytes(server)),
        ]
        row.append(f"{server.read_peak_megabytes():,}")
    headings = ["Requests, none failed", "Page cache, MB", "Live heap, MB", "Peak memory, MB"]
    return Section("In a heap of 256 MB", format_table(headings, [row]))


def read_cache_megabytes(server: Platen) -> float:
    meter = json.loads(server.actuator.fetch("/actuator/metrics/platen.pages.bytes"))
    return float(meter["measurements"][0]["value"]) / 2**20


def measure_live_heap_megabytes(server: Server) -> float:
    histogram = subprocess.check_output(["jcmd", str(server.pid), "GC.class_histogram"], text=True)
    return int(re.findall(r"^Total +\d+ +(\d+)", histogram, re.MULTILINE)[0]) / 2**20
