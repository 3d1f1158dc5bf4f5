"""Measures collection() and export on 1,000 and 10,000 documents, and the export of a chunked DocBook book."""

import dataclasses
import os
import random
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from ..build import build_platen_command
from ..options import Options
from ..report import Section, Target, format_number, format_table
from ..servers import Platen, run_platen
from ..sites import write_files
from ..timing import measure_milliseconds
from .heap import measure_live_heap_megabytes

DOCUMENT_COUNTS = (1_000, 10_000)
CHAPTER_COUNT = 20
SECTION_COUNT = 5
DOCBOOK_DIRECTORY = Path("/usr/share/xml/docbook/stylesheet/docbook-xsl")
WORDS = "archive letter harbour winter copy margin printer volume account parish journey evening".split()

# Platen reads a file's attributes again after 0.5 s.
VERSION_EXPIRY_SECONDS = 0.6

STYLESHEET = '<xsl:stylesheet version="{}" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">{}</xsl:stylesheet>'

COLLECTION_FILES = {
    "site.xml": '<site><route path="/texts/{*name}" page="pages/text.xml"/></site>',
    "pages/index.xml": '<page stylesheet="xsl/index.xsl"/>',
    "pages/text.xml": '<page document="data/texts/{*name}.xml" stylesheet="xsl/text.xsl"><param name="name"/></page>',
    "xsl/index.xsl": STYLESHEET.format(
        "3.0",
        """<xsl:template match="/"><html><body>
          <xsl:for-each select="collection('../data/texts?select=*.xml;recurse=yes')/text">
            <a href="/texts/{@name}"><xsl:value-of select="title"/></a>
          </xsl:for-each>
        </body></html></xsl:template>""",
    ),
    "xsl/text.xsl": STYLESHEET.format(
        "3.0",
        """<xsl:template match="text">
          <html><body><xsl:apply-templates/><a href="/">Index</a></body></html>
        </xsl:template>
        <xsl:template match="title"><h1><xsl:apply-templates/></h1></xsl:template>
        <xsl:template match="p"><p><xsl:apply-templates/></p></xsl:template>""",
    ),
}

BOOK_FILES = {
    "site.xml": '<site catalog="xsl/docbook/catalog.xml"><route path="/book/{*file}" page="pages/book.xml"/></site>',
    "pages/book.xml": """<page document="data/book.xml" stylesheet="xsl/book.xsl" result-document="{file}">
      <param name="file" default="index.html"/></page>""",
    "xsl/book.xsl": STYLESHEET.format(
        "1.0",
        """<xsl:import href="http://docbook.sourceforge.net/release/xsl/current/html/chunk.xsl"/>
        <xsl:param name="chunk.quietly" select="1"/>""",
    ),
}


@dataclasses.dataclass(frozen=True)
class CommandUsage:
    seconds: float
    peak_megabytes: float


def build_paragraphs(generator: random.Random, element: str, count: int) -> str:
    return "".join(f"<{element}>{' '.join(generator.choices(WORDS, k=55))}</{element}>" for _ in range(count))


def build_text(generator: random.Random, index: int, title: str) -> dict[str, str]:
    name = f"{index // 100}/{index}"
    paragraphs = build_paragraphs(generator, "p", 5)
    return {f"data/texts/{name}.xml": f'<text name="{name}"><title>{title}</title>{paragraphs}</text>'}


def run_command(command: list[str], directory: Path, environment: dict[str, str] | None = None) -> CommandUsage:
    log = directory / "command.log"
    start = time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=directory, env=environment, stdout=output, stderr=output)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise RuntimeError(f"{command[0]} exited with {process.returncode}:\n{log.read_text()[-1500:]}")
    return CommandUsage(time.perf_counter() - start, usage.ru_maxrss / 1024)


def list_html_files(directory: Path) -> set[Path]:
    return {file.relative_to(directory) for file in directory.rglob("*.html")}


def measure_index_after_edit(server: Platen, site: Path, generator: random.Random, title: str) -> float:
    write_files(site, build_text(generator, 0, title))
    time.sleep(VERSION_EXPIRY_SECONDS)
    pages: list[bytes] = []
    elapsed_ms = measure_milliseconds(lambda: pages.append(server.fetch("/")))
    if title.encode() not in pages[0]:
        raise RuntimeError(f"The index lacks the edited title {title!r}")
    return elapsed_ms


def measure_collection(options: Options, document_count: int) -> dict[str, float]:
    generator = random.Random(options.seed)
    site = write_files(options.temp_directory / f"site{document_count}", COLLECTION_FILES)
    for index in range(document_count):
        write_files(site, build_text(generator, index, f"Text {index}"))
    with run_platen(options, site) as server:
        server.fetch("/texts/0/0")
        idle_megabytes = measure_live_heap_megabytes(server)
        first_ms = measure_milliseconds(lambda: server.fetch("/"))
        edit_ms = [measure_index_after_edit(server, site, generator, f"Edit {n}.") for n in range(options.rounds)]
        hit_ms = [measure_milliseconds(lambda: server.fetch("/")) for _ in range(21)]
        retained_megabytes = measure_live_heap_megabytes(server) - idle_megabytes
    output_directory = options.temp_directory / f"export{document_count}"
    export = run_command(
        [*build_platen_command(options), "export", str(site), str(output_directory)], options.temp_directory
    )
    if (file_count := len(list_html_files(output_directory))) != document_count + 1:
        raise RuntimeError(f"The export of {document_count} documents and their index has {file_count} files")
    return {
        "`collection()`, first request, ms": first_ms,
        "`collection()`, after one edit, ms": statistics.median(edit_ms),
        "`collection()`, cached page, ms": statistics.median(hit_ms),
        "`collection()`, retained heap, MB": retained_megabytes,
        "`export`, s": export.seconds,
        "`export`, peak RSS, MB": export.peak_megabytes,
    }


def create_book(options: Options) -> Path:
    generator = random.Random(options.seed)
    site = write_files(options.temp_directory / "book", BOOK_FILES)
    shutil.copytree(DOCBOOK_DIRECTORY, site / "xsl/docbook")
    chapters = range(CHAPTER_COUNT * options.scale)
    for chapter in chapters:
        sections = "".join(
            f'<section id="s{chapter}-{section}"><title>Section {section}</title>'
            f'{build_paragraphs(generator, "para", 10)}<para><xref linkend="s0-0"/></para></section>'
            for section in range(SECTION_COUNT)
        )
        write_files(site, {f"data/{chapter}.xml": f"<chapter><title>Chapter {chapter}</title>{sections}</chapter>"})
    includes = "".join(f'<xi:include href="{chapter}.xml"/>' for chapter in chapters)
    book = f'<book xmlns:xi="http://www.w3.org/2001/XInclude"><title>Book</title>{includes}</book>'
    return write_files(site, {"data/book.xml": book})


def measure_book(options: Options) -> str:
    site = create_book(options)
    platen_directory, xsltproc_directory = options.temp_directory / "platen", options.temp_directory / "xsltproc"
    usages = {
        "`platen export`": run_command(
            [*build_platen_command(options), "export", str(site), str(platen_directory)], options.temp_directory
        ),
        "`xsltproc`": run_command(
            ["xsltproc", "--nonet", "--xinclude", "-o", f"{xsltproc_directory}/", "xsl/book.xsl", "data/book.xml"],
            site,
            {**os.environ, "XML_CATALOG_FILES": "xsl/docbook/catalog.xml"},
        ),
    }
    files = list_html_files(xsltproc_directory)
    if list_html_files(platen_directory / "book") != files:
        raise RuntimeError("Platen and xsltproc wrote different sets of files")
    rows = [[name, format_number(usage.seconds), format_number(usage.peak_megabytes)] for name, usage in usages.items()]
    return format_table([f"DocBook, {len(files)} chunks, with process start", "s", "Peak RSS, MB"], rows)


def run_benchmark(options: Options) -> Section:
    options = dataclasses.replace(options, heap=options.heap or "256m")
    small, large = (measure_collection(options, count) for count in DOCUMENT_COUNTS)
    headings = [f"Documents of 2 KB, heap of {options.heap}", *(f"{count:,}" for count in DOCUMENT_COUNTS)]
    rows = [[name, format_number(small[name]), format_number(large[name])] for name in small]
    # Linear growth gives a ratio of 10. The bound allows 20% for noise.
    targets = [
        Target(f"{name}, 10,000 documents", "1,000 documents", large[name] / small[name], at_most=12) for name in small
    ]
    return Section("Collections", f"{format_table(headings, rows)}\n\n{measure_book(options)}", targets)
