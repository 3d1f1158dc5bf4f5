"""Measures public XSLT benchmarks with a new document each time, from bytes to bytes and without HTTP."""

import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..build import build_benchmark_command
from ..libxslt import TransformationError, prepare_transformation
from ..markup import select_correct_peers
from ..options import Options
from ..report import Section, Target, format_number, format_table
from ..suites import Case, list_speedo_cases, list_xsltmark_cases

PLATEN, LIBXSLT = "Platen", "libxslt"
PEERS = ["XSLTC", "Saxon", LIBXSLT]

Timings = dict[str, list[float]]
"""The microseconds per transformation in each round, by processor."""


def run_benchmark(options: Options) -> Section:
    cases = list_xsltmark_cases() + (list_speedo_cases(options.speedo) if options.speedo else [])
    timings = measure_java_processors(options, cases)
    rows, ratios = [], {}
    for case in cases:
        with suppress(TransformationError):  # Two XMark queries need XSLT 2.0.
            transform = prepare_transformation(case.stylesheet, case.document.read_bytes())
            get_result_path(options, case, LIBXSLT).write_bytes(transform())
            timings[case.name][LIBXSLT] = [measure_microseconds(options, transform) for _ in range(options.rounds)]
        medians = select_correct_medians(options, case, timings[case.name])
        ratios[case.name] = min(medians[peer] for peer in PEERS if peer in medians) / medians[PLATEN]
        cells = [format_number(medians[name]) if name in medians else "differs" for name in [PLATEN, *PEERS]]
        rows.append([f"`{case.name}`", *cells, format_number(ratios[case.name])])
    worst = min(ratios, key=ratios.__getitem__)
    baseline = "the fastest correct peer"
    return Section(
        "Public benchmarks",
        format_table(["Microseconds", PLATEN, *PEERS, "Ratio"], rows),
        [
            Target(f"{len(cases)} cases, geometric mean", baseline, statistics.geometric_mean(ratios.values()), 1.3),
            Target(f"The worst case, `{worst}`", baseline, ratios[worst], 0.6),
        ],
    )


def get_round_milliseconds(options: Options) -> int:
    return round(options.seconds * 30)


def get_result_path(options: Options, case: Case, processor: str) -> Path:
    return options.temp_directory / f"{case.name}.{processor}"


def measure_java_processors(options: Options, cases: list[Case]) -> dict[str, Timings]:
    case_list = options.temp_directory / "cases.tsv"
    case_list.write_text("".join(f"{case.name}\t{case.stylesheet}\t{case.document}\n" for case in cases))
    arguments = [case_list, options.temp_directory, options.rounds, get_round_milliseconds(options), options.warmup * 20]
    command = [*build_benchmark_command(options, "transform.TransformBenchmark"), *map(str, arguments)]
    timings: dict[str, Timings] = defaultdict(lambda: defaultdict(list))
    for line in subprocess.check_output(command, text=True).splitlines():
        name, processor, microseconds = line.split("\t")
        timings[name][processor].append(float(microseconds))
    return timings


def measure_microseconds(options: Options, transform: Callable[[], bytes]) -> float:
    start, count = time.perf_counter(), 0
    while not count or time.perf_counter() - start < get_round_milliseconds(options) / 1000:
        transform()
        count += 1
    return (time.perf_counter() - start) * 1e6 / count


def select_correct_medians(options: Options, case: Case, timings: Timings) -> dict[str, float]:
    """Returns the medians of Platen and of the correct peers."""
    results = {peer: get_result_path(options, case, peer).read_bytes() for peer in PEERS if peer in timings}
    peers = select_correct_peers(case.name, get_result_path(options, case, PLATEN).read_bytes(), results)
    return {processor: statistics.median(timings[processor]) for processor in [PLATEN, *peers]}
