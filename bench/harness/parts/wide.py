"""Measures every feature over HTTP and the command line, at the default size and at ten times that size."""

import statistics
import subprocess
from dataclasses import replace
from pathlib import Path

from ..build import build_platen_command
from ..load import Load, compare_loads
from ..options import Options
from ..report import Section, format_number, format_table
from ..servers import run_platen
from ..timing import measure_milliseconds
from ..wide_site import create_linked_site, create_wide_site

XSLTPROC_REPEAT_COUNT = 20
"""The number of transformations that `xsltproc --repeat` runs."""

PAGES = {
    "DocBook, 10 sections": "/docbook?q=NEW",
    "XSLT 3.0, 200 rows": "/xslt3?q=NEW",
    "A chain of three, 200 rows": "/chain?q=NEW",
    "100 strings of 200, 3 languages": "/fr/strings?q=NEW",
    "Menus, 100 entries": "/menus?q=NEW",
    "SQL, 100 rows of 10 columns": "/columns?q=NEW",
    "A static file of 5 MB": "/film.mp4",
}


def run_benchmark(options: Options) -> Section:
    default, large = (measure_all(scale_options(options, times)) for times in [1, 10])
    rows = [
        [
            workload,
            format_number(default[workload]),
            format_number(large[workload]),
            format_number(large[workload] / default[workload]),
        ]
        for workload in default
    ]
    return Section(
        "Each feature",
        format_table(["Milliseconds per operation", "Default size", "Ten times the size", "Growth"], rows),
    )


def scale_options(options: Options, times: int) -> Options:
    temp_directory = options.temp_directory / str(times)
    temp_directory.mkdir()
    return replace(options, scale=options.scale * times, temp_directory=temp_directory, rounds=1)


def measure_all(options: Options) -> dict[str, float]:
    site = create_wide_site(options)
    return measure_http(options, site) | measure_commands(options, site)


def measure_http(options: Options, site: Path) -> dict[str, float]:
    with run_platen(options, site) as server:
        calls = {
            "Actuator: `prometheus`": lambda: server.actuator.fetch("/actuator/prometheus"),
            "Actuator: `health`": lambda: server.actuator.fetch("/actuator/health"),
            "Actuator: `refresh`": server.refresh,
        }
        for path in PAGES.values():
            server.fetch(path)
        results = compare_loads(
            options, {workload: Load(server, path, connections=1) for workload, path in PAGES.items()}
        )
        times = {workload: result.median_ms for workload, result in results.items()}
        return times | {
            workload: statistics.median(measure_milliseconds(call) for _ in range(5))
            for workload, call in calls.items()
        }


def measure_commands(options: Options, site: Path) -> dict[str, float]:
    def time_command(*command: str | Path) -> float:
        return measure_milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))

    jar = build_platen_command(options)
    docbook = [site / "xsl/docbook/html/docbook.xsl", site / "data/book.xml"]
    single_run_ms = time_command("xsltproc", "--noout", *docbook)
    return {
        "The same DocBook in `xsltproc`": single_run_ms,
        "The same, with its stylesheets loaded": (
            time_command("xsltproc", "--noout", "--repeat", *docbook) - single_run_ms
        )
        / (XSLTPROC_REPEAT_COUNT - 1),
        "`check`": time_command(*jar, "check", site),
        "`render`, DocBook": time_command(*jar, "render", site, "/docbook"),
        "`export`, 100 pages": time_command(
            *jar, "export", create_linked_site(options), options.temp_directory / "out"
        ),
    }
