"""Indexes and searches 1,000 and 10,000 documents in a heap of 256 MB."""

import itertools
import json
import random
import time
import zipfile
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from urllib.parse import quote_plus

from ..build import UNPACKED_DIRECTORY
from ..load import Load, compare_loads
from ..options import Options
from ..report import Section, Target, format_load_table, format_number, format_table
from ..servers import Platen, run_peer, run_platen
from ..sites import write_files
from .heap import measure_live_heap_megabytes

DOCUMENT_COUNTS = {"small": 1_000, "large": 10_000}
# Indexed first and not measured, so that the JIT compiler does not slow the small collection.
WARMUP_DOCUMENT_COUNT = 2_000
VOCABULARY_SIZE = 30_000
WORDS_PER_DOCUMENT = 600
QUERY_COUNT = 100_000
QUERY_FORMS = ["{0}", "{0} {1}", "{0} {1}", "{0} {1} {2}", '"{0} {1}"', "{0} {1:.4}*", "{0} | {1}"]
INDEXING_TIMEOUT_SECONDS = 600

SOURCE = """<source name="{0}"><search glob="data/{0}/**/*.xml" text="/*/body" query="{{q}}">
<column name="title" select="/*/title" weight="3"/></search></source>"""
PAGE = '<page stylesheet="xsl/hits.xsl"><param name="q"/><data source="{0}" name="hits" page="p" size="10"/></page>'
STYLESHEET = """<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:output method="html" indent="no"/>
  <xsl:param name="hits"/>
  <xsl:template match="/">
    <ol data-total="{$hits/rows/@total}">
      <xsl:for-each select="$hits/rows/row">
        <li><a href="{@slug}">{title}</a><p><xsl:copy-of select="snippet/node()"/></p></li>
      </xsl:for-each>
    </ol>
  </xsl:template>
</xsl:stylesheet>"""


class Corpus:
    """Generates words with Zipf's distribution, as in natural language."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        syllables = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]
        self.words = [
            "".join(self.random.choices(syllables, k=self.random.randint(2, 4)))
            + self.random.choice(["", "", "n", "ns", "ting", "ted"])
            for _ in range(VOCABULARY_SIZE)
        ]
        self.cumulative_weights = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY_SIZE + 1)))

    def generate_text(self, word_count: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.cumulative_weights, k=word_count))

    def generate_document(self) -> str:
        title, body = self.generate_text(5), self.generate_text(WORDS_PER_DOCUMENT)
        return f"<text><title>{title}</title><body>{body}</body></text>"

    def generate_queries(self) -> list[str]:
        """Returns distinct queries, so that no cache serves them: words, phrases, prefixes and alternatives."""
        queries: set[str] = set()
        while len(queries) < QUERY_COUNT:
            form = self.random.choice(QUERY_FORMS)
            queries.add(quote_plus(form.format(*self.generate_text(3).split())))
        return self.random.sample(sorted(queries), QUERY_COUNT)


@dataclass(frozen=True)
class Indexing:
    refresh_seconds: float
    seconds: float
    heap_megabytes: float
    index_megabytes: float


def write_sources(site: Path, names: list[str]) -> None:
    pages = {f"pages/{name}.xml": PAGE.format(name) for name in names}
    write_files(site, {"site.xml": f"<site>{''.join(map(SOURCE.format, names))}</site>", **pages})


def await_index(server: Platen, name: str, document_count: int) -> int:
    """Waits until the index of the source `name` is complete, and returns its size in bytes."""
    deadline = time.monotonic() + INDEXING_TIMEOUT_SECONDS
    while (index := json.loads(server.actuator.fetch(f"/actuator/sources/{name}"))["index"])["state"] != "ready":
        if index["state"] == "failed" or time.monotonic() > deadline:
            raise RuntimeError(f"The index of {name} is not ready: {index}")
        time.sleep(0.1)
    if index["documents"] != document_count:
        raise RuntimeError(f"Expected {document_count} documents in the index of {name}: {index}")
    return int(index["bytes"])


def measure_indexing(server: Platen, site: Path, names: list[str], document_count: int) -> Indexing:
    """Adds the last of `names` as a source, and waits for its index."""
    name = names[-1]
    heap_before = measure_live_heap_megabytes(server)
    write_sources(site, names)
    start_time = time.monotonic()
    server.refresh()
    refresh_seconds = time.monotonic() - start_time
    index_bytes = await_index(server, name, document_count)
    seconds = time.monotonic() - start_time
    heap_megabytes = measure_live_heap_megabytes(server) - heap_before
    return Indexing(refresh_seconds, seconds, heap_megabytes, index_bytes / 2**20)


def measure_update_seconds(server: Platen, site: Path, name: str) -> float:
    """Adds a file to the source `name`, and waits until it is searchable."""
    write_files(site, {f"data/{name}/new.xml": "<text><title>new</title><body>xylograph</body></text>"})
    start_time = time.monotonic()
    while b"<mark>" not in server.fetch(f"/{name}?q=xylograph"):
        if time.monotonic() - start_time > INDEXING_TIMEOUT_SECONDS:
            raise RuntimeError(f"A new file in {name} was not indexed")
        time.sleep(0.1)
    return time.monotonic() - start_time


def extract_search_classes(directory: Path) -> Path:
    """The entire jar would also configure the peer as Platen."""
    with zipfile.ZipFile(UNPACKED_DIRECTORY / "platen.jar") as jar:
        jar.extractall(directory, [name for name in jar.namelist() if name.startswith("dev/platen/search/")])
    return directory


def run_benchmark(options: Options) -> Section:
    options = replace(options, heap="256m")
    corpus = Corpus(options.seed)
    site = write_files(options.temp_directory / "site", {"site.xml": "<site/>", "xsl/hits.xsl": STYLESHEET})
    for name, count in ({"warmup": WARMUP_DOCUMENT_COUNT} | DOCUMENT_COUNTS).items():
        write_files(site, {f"data/{name}/{n // 100}/{n}.xml": corpus.generate_document() for n in range(count)})
    queries = corpus.generate_queries()
    query_file = write_files(options.temp_directory, {"queries.txt": "\n".join(queries)}) / "queries.txt"

    write_sources(site, ["warmup"])
    directories = ",".join(str(site / "data" / name) for name in DOCUMENT_COUNTS)
    classes = extract_search_classes(options.temp_directory / "classes")

    # Platen indexes the warm-up documents while the peer builds its indexes.
    with (
        run_platen(options, site) as platen,
        run_peer(options, "search", f"--directories={directories}", class_path=[classes]) as peer,
    ):
        await_index(platen, "warmup", WARMUP_DOCUMENT_COUNT)
        peer.wait_until_idle()
        indexings: dict[str, Indexing] = {}
        for name, count in DOCUMENT_COUNTS.items():
            indexings[name] = measure_indexing(platen, site, ["warmup", *indexings, name], count)
        for name, query in itertools.product(DOCUMENT_COUNTS, queries[:25]):
            if platen.fetch(f"/{name}?q={query}") != peer.fetch(f"/{name}?q={query}"):
                raise RuntimeError(f"Platen and the bare controller return different pages for /{name}?q={query}")
        loads = {
            f"{label}, {count:,} documents": Load(server, f"/{name}?q=NEW", values_file=query_file)
            for name, count in DOCUMENT_COUNTS.items()
            for label, server in [("Platen", platen), ("Bare controller", peer)]
        }
        results = compare_loads(options, loads)
        # Last, because a file that the peer has not indexed changes the scores.
        update_seconds = {name: measure_update_seconds(platen, site, name) for name in DOCUMENT_COUNTS}

    targets = [
        Target(
            f"Search in {count:,} documents",
            "A bare controller on Lucene",
            results[f"Platen, {count:,} documents"].rate / results[f"Bare controller, {count:,} documents"].rate,
            0.7,
        )
        for count in DOCUMENT_COUNTS.values()
    ]
    small, large = indexings["small"], indexings["large"]
    kilobytes_per_document = large.heap_megabytes * 1024 / DOCUMENT_COUNTS["large"]
    # Linear growth is a ratio of 10. The bound allows 25% for noise.
    targets += [
        Target("Time to index 10,000 documents", "1,000 documents", large.seconds / small.seconds, at_most=12.5),
        Target("Live heap for each indexed document", "1 KB", max(kilobytes_per_document, 0), at_most=1),
    ]
    headings = ["Documents", "Refresh, s", "Indexing, s", "Live heap added, MB", "Index, MB", "New file found after, s"]
    rows = [
        [f"{count:,}", *map(format_number, [*astuple(indexings[name]), update_seconds[name]])]
        for name, count in DOCUMENT_COUNTS.items()
    ]
    return Section("Search", f"{format_table(headings, rows)}\n\n{format_load_table('Server', results)}", targets)
