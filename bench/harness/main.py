"""Parses the command line, runs the benchmark parts and prints their tables."""

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .build import build
from .options import Options
from .parts import (
    collection,
    command,
    form,
    heap,
    ids,
    large_site,
    pages,
    pdf,
    posted,
    proxy,
    refresh,
    results,
    search,
    services,
    sources,
    start,
    suites,
    survey_limits,
    wide,
)
from .report import Section, format_table

PARTS: dict[str, Callable[[Options], Section]] = {
    "pages": pages.run_benchmark,
    "suites": suites.run_benchmark,
    "posted": posted.run_benchmark,
    "sources": sources.run_benchmark,
    "search": search.run_benchmark,
    "proxy": proxy.run_benchmark,
    "pdf": pdf.run_benchmark,
    "services": services.run_benchmark,
    "refresh": refresh.run_benchmark,
    "ids": ids.run_benchmark,
    "form": form.run_benchmark,
    "results": results.run_benchmark,
    "survey-limits": survey_limits.run_benchmark,
    "collection": collection.run_benchmark,
    "large-site": large_site.run_benchmark,
    "start": start.run_benchmark,
    "command": command.run_benchmark,
    "heap": heap.run_benchmark,
    "wide": wide.run_benchmark,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Compares Platen with its peers. Fails if a request fails or Platen returns a wrong page.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(PARTS), help="what to measure")
    parser.add_argument("--seed", type=int, default=1, help="random seed for the documents")
    parser.add_argument("--scale", type=int, default=1, help="multiplier for the size of the documents")
    parser.add_argument("--rounds", type=int, default=7, help="number of measurements of each value")
    parser.add_argument("--seconds", type=float, default=1, help="duration of a round")
    parser.add_argument("--warmup", type=int, default=21, help="seconds of load on each server before the rounds")
    parser.add_argument("--heap", help="maximum heap of every JVM, such as 256m")
    parser.add_argument("--speedo", type=Path, help="a checkout of Saxonica/XT-Speedo, for XMark and MusicXML")
    parser.add_argument(
        "--post", nargs=2, type=Path, action="append", default=[], metavar=("XSL", "XML"), help="another posted case"
    )
    parser.add_argument("--no-build", action="store_true", help="use the build of the last run")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}; the parts are {', '.join(PARTS)}")
    return arguments


def describe_machine() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    java = subprocess.check_output(["java", "--version"], text=True).splitlines()[0]
    return f"{len(os.sched_getaffinity(0))} cores of {processor[0]}, shared with wrk; {gigabytes:.0f} GB; {java}"


def main() -> None:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Unwinds the stack, which stops the servers.
    if not arguments.no_build:
        build()
    sections = []
    for part in arguments.parts:
        start_time = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="platen-bench-") as temp_directory:
            options = Options(
                arguments.seed,
                arguments.scale,
                arguments.rounds,
                arguments.seconds,
                arguments.warmup,
                arguments.heap,
                Path(temp_directory),
                arguments.speedo,
                arguments.post,
            )
            sections.append(PARTS[part](options))
        print(f"### {sections[-1].title}\n\n{sections[-1].markdown}\n", flush=True)
        print(f"({part} took {time.monotonic() - start_time:.0f} s)", file=sys.stderr)
    targets = [target.format_row() for section in sections for target in section.targets]
    if targets:
        print(f"### Targets\n\n{format_table(['Workload', 'Baseline', 'Target', 'Ratio', ''], targets)}\n")
    print(
        f"Seed {arguments.seed}, scale {arguments.scale}, {arguments.rounds} rounds "
        f"of {arguments.seconds:g} s. {describe_machine()}."
    )
