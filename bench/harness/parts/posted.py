"""Posts documents to real stylesheets, compared with JAXP controllers and with nginx, which parses a file each time."""

import random
import re
import shutil
import string
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from urllib.error import HTTPError

from ..load import XML_HEADERS, Load, compare_loads
from ..markup import select_correct_peers
from ..options import Options
from ..report import Section, Target, format_table, format_with_spread
from ..servers import format_nginx_location, run_nginx, run_peer, run_platen
from ..sites import write_files
from ..suites import Case

PLATEN, NGINX = "**Platen**", "nginx XSLT"
ENGINES = {"JDK engine controller": "JDK", "Saxon controller": "SAXON"}
DOCBOOK = Path("/usr/share/xml/docbook/stylesheet/docbook-xsl-nons")
SECTION_COUNTS = {"docbook-small": 4, "docbook-large": 40}
GENERATED_ID = re.compile(rb"\b(?:idm?\d+|d\d+[a-z]\d+|N\d[0-9A-F]{4,})\b")


def create_article(generator: random.Random, section_count: int) -> str:
    def create_text(word_count: int) -> str:
        words = (generator.choices(string.ascii_lowercase, k=generator.randint(2, 9)) for _ in range(word_count))
        return " ".join(map("".join, words))

    def create_section(index: int) -> str:
        paragraph = f"<para>{create_text(40)} <emphasis>{create_text(2)}</emphasis> {create_text(30)}</para>"
        items = "".join(f"<listitem><para>{create_text(12)}</para></listitem>" for _ in range(4))
        rows = f"<row><entry>{create_text(2)}</entry><entry>{create_text(5)}</entry></row>" * 3
        return (
            f'<section id="s{index}"><title>{create_text(3)}</title>{paragraph * 3}'
            f'<para><xref linkend="s{generator.randrange(section_count)}"/></para><itemizedlist>{items}</itemizedlist>'
            f'<table id="t{index}"><title>{create_text(3)}</title><tgroup cols="2"><tbody>{rows}</tbody></tgroup></table>'
            f"<programlisting>{create_text(20)}</programlisting></section>"
        )

    sections = "".join(map(create_section, range(section_count)))
    return f'<article id="a"><title>{create_text(4)}</title>{sections}</article>'


def create_cases(options: Options, site: Path) -> list[Case]:
    """Copies each stylesheet's directory into `site`, and gives it a page."""
    generator = random.Random(options.seed)
    shutil.copytree(DOCBOOK, site / "data" / "docbook")
    cases = []
    for name, section_count in SECTION_COUNTS.items():
        write_files(options.temp_directory, {f"{name}.xml": create_article(generator, section_count * options.scale)})
        cases.append(Case(name, site / "data/docbook/html/docbook.xsl", options.temp_directory / f"{name}.xml"))
    for stylesheet, document in options.posted_cases:
        name = stylesheet.stem.lower()
        copy = shutil.copytree(stylesheet.parent, site / "data" / name)
        cases.append(Case(name, copy / stylesheet.name, document.resolve()))
    pages = {
        f"pages/{case.name}.xml": f'<page stylesheet="{case.stylesheet.relative_to(site)}"><body/></page>'
        for case in cases
    }
    write_files(site, pages | {"site.xml": '<site name="Benchmark"/>'})
    return cases


def fetch_result(load: Load) -> bytes:
    body = load.body_file.read_bytes() if load.body_file else None
    with load.server.open(load.path, "POST" if body else "GET", load.headers, body) as response:
        return GENERATED_ID.sub(b"id", response.read())


def run_benchmark(options: Options) -> Section:
    site = options.temp_directory / "site"
    cases = create_cases(options, site)
    stylesheets = [f"--stylesheet.{case.name}={case.stylesheet}" for case in cases]
    locations = "".join(format_nginx_location(case.name, case.document, case.stylesheet) for case in cases)
    with ExitStack() as stack:
        # The peers never shed load.
        platen = stack.enter_context(run_platen(options, site, "--platen.renderers.wait=60s"))
        peers = {NGINX: stack.enter_context(run_nginx(options, site, locations=locations))}
        for name, engine in ENGINES.items():
            peers[name] = stack.enter_context(run_peer(options, "posted", f"--engine={engine}", *stylesheets))
        loads = {}
        for case in cases:
            load = loads[PLATEN, case.name] = Load(platen, f"/{case.name}", headers=XML_HEADERS, body_file=case.document)
            peer_loads = {
                name: replace(load, server=server, body_file=None if name == NGINX else case.document)
                for name, server in peers.items()
            }
            peer_results = {}
            for name, peer_load in peer_loads.items():
                with suppress(HTTPError):
                    peer_results[name] = fetch_result(peer_load)
            for name in select_correct_peers(case.name, fetch_result(load), peer_results):
                loads[name, case.name] = peer_loads[name]
        results = compare_loads(options, loads)
    rows = [
        [name]
        + [format_with_spread(results[name, c.name].rates) if (name, c.name) in results else "differs" for c in cases]
        for name in [*peers, PLATEN]
    ]
    targets = []
    for case in cases:
        best_rate, best = max((results[name, case.name].rate, name) for name in peers if (name, case.name) in results)
        targets.append(Target(f"`{case.name}`, posted", best, results[PLATEN, case.name].rate / best_rate, 1.5))
    return Section("Real stylesheets", format_table(["Requests per second", *(c.name for c in cases)], rows), targets)
