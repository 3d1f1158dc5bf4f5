"""Compares a refresh after one edit with the first load, in a site of 1,000 pages and 100 stylesheets."""

import json
import statistics
from pathlib import Path

from ..options import BENCH, Options
from ..report import Section, Target, format_number, format_table, format_with_spread
from ..servers import Platen, run_platen
from ..sites import create_site, write_files
from ..timing import measure_milliseconds

STYLESHEETS = 100
PAGES = 1000


def build_page(index: int, text: str) -> str:
    return f"""<page stylesheet="xsl/style{index % STYLESHEETS}.xsl"><param name="q"/><content>
      <article><section id="s"><title>Page {index}</title><para>{text}</para></section></article>
    </content></page>"""


def build_stylesheet(text: str) -> str:
    page_template = f'<xsl:template match="page"><p>{text}</p><xsl:apply-templates select="content/*"/></xsl:template>'
    article = (BENCH / "pages/article.xsl").read_text().replace("layout.xsl", "../data/layout.xsl")
    return article.replace("</xsl:stylesheet>", f"{page_template}</xsl:stylesheet>")


def add_pages(site: Path, scale: int) -> None:
    write_files(site, {f"xsl/style{n}.xsl": build_stylesheet(f"Style {n}") for n in range(STYLESHEETS)})
    write_files(site, {f"pages/section{n // 50}/page{n}.xml": build_page(n, "As it was") for n in range(PAGES * scale)})


def measure_refresh(server: Platen, site: Path, file: str, text: str, expected_text: str) -> float:
    write_files(site, {file: text})
    elapsed_ms = measure_milliseconds(server.refresh)
    if expected_text.encode() not in server.fetch("/section0/page0"):
        raise RuntimeError(f"The edit to {file} is not in the page after the refresh")
    return elapsed_ms


def run_benchmark(options: Options) -> Section:
    site = create_site(options)
    add_pages(site, options.scale)
    with run_platen(options, site) as server:
        server.fetch("/section0/page0")
        meter = json.loads(server.actuator.fetch("/actuator/metrics/platen.refresh"))
        first_load_ms = next(
            1000 * each["value"] for each in meter["measurements"] if each["statistic"] == "TOTAL_TIME"
        )
        times: dict[str, list[float]] = {"page": [], "stylesheet": []}
        for n in range(options.rounds):
            text, style_text = f"Text {n}", f"New style {n}"
            times["page"].append(measure_refresh(server, site, "pages/section0/page0.xml", build_page(0, text), text))
            times["stylesheet"].append(
                measure_refresh(server, site, "xsl/style0.xsl", build_stylesheet(style_text), style_text)
            )
    rows = [["First load", format_number(first_load_ms)]]
    rows += [[f"Refresh after an edit to one {kind}", format_with_spread(each)] for kind, each in times.items()]
    slowest_median_ms = max(statistics.median(each) for each in times.values())
    headings = [f"{PAGES * options.scale:,} pages, {STYLESHEETS} stylesheets", "ms"]
    target = Target(
        "Refresh after one edit in a large site", "Its first load", slowest_median_ms / first_load_ms, at_most=0.2
    )
    return Section("A large site", format_table(headings, rows), [target])
