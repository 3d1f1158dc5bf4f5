"""Measures three pages: rendered by Platen and each peer, served from the page cache, and by a bare controller."""

import subprocess
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ..load import Load, Result, compare_loads
from ..markup import is_same_page
from ..options import Options
from ..report import Section, Target, format_number, format_table, format_with_spread
from ..server import Server
from ..servers import format_nginx_location, run_nginx, run_peer, run_platen
from ..sites import PAGES, create_site, write_files

PLATEN, CACHED, BARE = "**Platen**", "**Platen**, page cache", "Bare controller"
NGINX, SAXON = "nginx XSLT", "`XsltView`, Saxon"
JDK, JDK_DOM = "`XsltView`, JDK engine", "`XsltView`, JDK engine on cached DOMs"
SHARED = "`XsltView`, Saxon on shared trees"
PEERS = [NGINX, JDK, JDK_DOM, SAXON, SHARED]
ENGINES = {JDK: "JDK", JDK_DOM: "JDK_DOM", SAXON: "SAXON", SHARED: "SAXON_SHARED_TREES"}
MIN_RATIO_TO_BEST_PEER = {"article": 2, "catalog": 2.5, "report": 4}
MANY_CONNECTIONS = 256
CACHED_QUERY = "q=always-same1"


def run_benchmark(options: Options) -> Section:
    site = create_site(options)
    data = site / "data"
    locations = "".join(
        format_nginx_location(page, data / f"{page}.xml", data / f"{page}.xsl", "xslt_string_param q $arg_q;")
        for page in PAGES
    )
    with ExitStack() as stack:
        servers: dict[str, Server] = {NGINX: stack.enter_context(run_nginx(options, data, locations=locations))}
        for name, engine in ENGINES.items():
            servers[name] = stack.enter_context(
                run_peer(options, "xslt-view", f"--directory={data}", f"--engine={engine}")
            )
        servers[PLATEN] = platen_server = stack.enter_context(run_platen(options, site))
        rendered = write_files(
            options.temp_directory / "bare",
            {page: platen_server.fetch(f"/{page}?{CACHED_QUERY}").decode() for page in PAGES},
        )
        bare = stack.enter_context(run_peer(options, "bare", f"--directory={rendered}"))

        loads = {}
        for page in PAGES:
            for name, server in servers.items():
                if matches_xsltproc(server, page, data):
                    loads[name, page] = Load(server, f"/{page}?q=NEW")
                elif name == PLATEN:
                    raise RuntimeError(f"Platen's {page} differs from xsltproc's")
            loads[CACHED, page] = Load(platen_server, f"/{page}?{CACHED_QUERY}")
            loads[BARE, page] = Load(bare, f"/{page}?{CACHED_QUERY}")
        results = compare_loads(options, loads)
        memory = {
            name: server.read_peak_megabytes()
            for name, server in (servers | {CACHED: platen_server, BARE: bare}).items()
        }
        # A slow peer's backlog would run into the next round, so only the best one gets many connections.
        contenders = [(name, page) for page in PAGES for name in [PLATEN, find_best_peer(results, page)]]
        concurrent_results = compare_loads(
            replace(options, warmup=0, seconds=2 * options.seconds, rounds=(options.rounds + 1) // 2),
            {key: replace(loads[key], connections=MANY_CONNECTIONS) for key in contenders},
        )
    targets = compare_with_best_peer(results, "rendered")
    targets += compare_with_best_peer(concurrent_results, f"rendered, {MANY_CONNECTIONS} connections")
    return Section("Pages", format_results(results, memory), targets + compare_with_bare_controller(results))


def matches_xsltproc(server: Server, page: str, data: Path) -> bool:
    def run_xsltproc(q: str) -> bytes:
        return subprocess.check_output(["xsltproc", "--stringparam", "q", q, str(data / f"{page}.xml")])

    return all(is_same_page(server.fetch(f"/{page}?q={q}"), run_xsltproc(q)) for q in ["first", "second"])


def format_results(results: dict[tuple[str, str], Result], memory: dict[str, int]) -> str:
    def format_row(name: str) -> list[str]:
        page_results = [results.get((name, page)) for page in PAGES]
        rates = [format_with_spread(result.rates) if result else "wrong output" for result in page_results]
        p99 = " / ".join(format_number(result.p99_ms) if result else "–" for result in page_results)
        return [name, *rates, p99, f"{memory[name]:,}"]

    return format_table(["Requests per second", *PAGES, "p99, ms", "Peak memory, MB"], map(format_row, memory))


def find_best_peer(results: dict[tuple[str, str], Result], page: str) -> str:
    return max((name for name in PEERS if (name, page) in results), key=lambda name: results[name, page].rate)


def compare_with_best_peer(results: dict[tuple[str, str], Result], workload: str) -> list[Target]:
    targets = []
    for page, min_ratio in MIN_RATIO_TO_BEST_PEER.items():
        best = find_best_peer(results, page)
        if best_rate := results[best, page].rate:  # At a large scale, no peer may finish a page within a round.
            targets.append(Target(f"`{page}`, {workload}", best, results[PLATEN, page].rate / best_rate, min_ratio))
    return targets


def compare_with_bare_controller(results: dict[tuple[str, str], Result]) -> list[Target]:
    return [
        Target(f"`{page}`, from the page cache", BARE, results[CACHED, page].rate / results[BARE, page].rate, 0.75)
        for page in PAGES
        if results[BARE, page].rate  # In a smoke test's short round, a cold server may finish no request.
    ]
