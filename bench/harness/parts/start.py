"""Measures a server's time to its first page and its resident memory, in each of the ways in which users start it."""

import os
import statistics
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from ..build import JAR
from ..image import build_image
from ..load import Load, compare_loads
from ..options import ROOT, Options
from ..report import Section, Target, format_table, format_with_spread
from ..server import Server, find_free_port, run_server
from ..servers import build_loopback_arguments
from ..sites import PAGES, create_site

PLAIN, README, IMAGE = "`java -jar`", "`java @jvm.options -jar`", "The image's command"
MAX_MEGABYTES = 400


@dataclass(frozen=True)
class Launcher:
    command: list[str]
    directory: Path
    env: Mapping[str, str] | None = None

    def run_platen(self, site: Path, data_directory: Path) -> AbstractContextManager[Server]:
        port = find_free_port()
        settings = [*build_loopback_arguments(port), f"--platen.data-dir={data_directory}"]
        command = [*self.command, str(site), *settings, "--management.server.port=0"]
        return run_server(command, port, self.directory, env=self.env)


def run_benchmark(options: Options) -> Section:
    site = create_site(options)
    round_count = (options.rounds + 1) // 2
    image = build_image(options.temp_directory / "image", JAR)
    launchers = {
        PLAIN: Launcher(["java", "-jar", str(JAR)], options.temp_directory),
        README: Launcher(["java", f"@{ROOT / 'jvm.options'}", "-jar", str(JAR)], options.temp_directory),
        IMAGE: Launcher(image.entrypoint, image.workdir, image.env),
    }
    data_directories = {name: options.temp_directory / f"data{index}" for index, name in enumerate(launchers)}

    def run_platen(name: str) -> AbstractContextManager[Server]:
        return launchers[name].run_platen(site, data_directories[name])

    # The load comes first: it creates the databases, and brings the jars into the OS page cache.
    with ExitStack() as stack:
        servers = {name: stack.enter_context(run_platen(name)) for name in launchers}
        loads = {(name, page): Load(servers[name], f"/{page}?q=NEW") for page in PAGES for name in servers}
        results = compare_loads(replace(options, rounds=round_count), loads)
        memory = {name: server.read_peak_megabytes() for name, server in servers.items()}
    rounds = [{name: measure_start(run_platen(name)) for name in launchers} for _ in range(round_count)]
    wall_ms = {name: [each[name][0] for each in rounds] for name in launchers}
    cpu_ms = {name: [each[name][1] for each in rounds] for name in launchers}

    headings = ["", "To the first page, ms", "Its CPU time, ms", *(f"`{page}` per second" for page in PAGES)]
    rows = [
        [
            name,
            *map(format_with_spread, [wall_ms[name], cpu_ms[name], *(results[name, page].rates for page in PAGES)]),
            f"{memory[name]:,}",
        ]
        for name in launchers
    ]
    start_ratio = statistics.median(wall_ms[IMAGE]) / statistics.median(wall_ms[PLAIN])
    targets = [Target("Start to the first page, the image's command", PLAIN, start_ratio, at_most=0.6)]
    targets += [
        Target(f"Peak memory, {subject}", f"{MAX_MEGABYTES} MB", memory[name] / MAX_MEGABYTES, at_most=1)
        for name, subject in {README: README, IMAGE: "the image's command"}.items()
    ]
    return Section("Start and memory", format_table([*headings, "Peak memory, MB"], rows), targets)


def measure_start(server_context: AbstractContextManager[Server]) -> tuple[float, float]:
    """Returns the wall time and the CPU time until the first response, in milliseconds."""
    start_time = time.perf_counter()
    with server_context as server:
        server.fetch("/article")
        return (time.perf_counter() - start_time) * 1000, server.read_cpu_ticks() * 1000 / os.sysconf("SC_CLK_TCK")
