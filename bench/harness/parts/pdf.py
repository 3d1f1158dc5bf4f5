"""Posted invoices converted to PDF, compared with a controller that calls Saxon and FOP."""

import random
import shutil
import string
import subprocess
import zipfile
from pathlib import Path

from ..build import UNPACKED_DIRECTORY
from ..load import XML_HEADERS, Load, compare_loads
from ..options import BENCH, Options
from ..report import Section, Target, format_load_table
from ..server import Server
from ..servers import run_peer, run_platen

PEER = "Saxon and FOP controller"
PLATEN = "**Platen**"
ITEM_COUNTS = {"Small": 15, "Large": 150}
FONT_WEIGHTS = {"Regular": "normal", "Bold": "bold"}


def create_invoice(generator: random.Random, item_count: int) -> str:
    """The load generator replaces NEW with a unique value for each request."""

    def create_words(word_count: int) -> str:
        words = (generator.choices(string.ascii_lowercase, k=generator.randint(3, 10)) for _ in range(word_count))
        return " ".join(map("".join, words))

    vocabulary = create_words(500).split()
    items = "".join(
        f'<item quantity="{generator.randint(1, 99)}" price="{generator.uniform(1, 999):.2f}">'
        f"{' '.join(generator.choices(vocabulary, k=generator.randint(3, 12)))}</item>"
        for _ in range(item_count)
    )
    return f'<invoice number="NEW"><buyer>{create_words(6)} NEW</buyer>{items}</invoice>'


def write_fop_configuration(directory: Path) -> Path:
    """Gives the peer the fonts that Platen embeds."""
    fonts = ""
    with zipfile.ZipFile(next(UNPACKED_DIRECTORY.glob("lib/openpdf-fonts-extra-*.jar"))) as jar:
        for style, weight in FONT_WEIGHTS.items():
            uri = Path(jar.extract(f"liberation/LiberationSans-{style}.ttf", directory)).as_uri()
            triplet = f'<font-triplet name="Liberation Sans" style="normal" weight="{weight}"/>'
            fonts += f'<font embed-url="{uri}">{triplet}</font>'
    configuration = directory / "fop.xconf"
    configuration.write_text(
        f'<fop version="1.0"><cache-file>{(directory / "fonts.cache").as_uri()}</cache-file>'
        f'<renderers><renderer mime="application/pdf"><fonts>{fonts}</fonts></renderer></renderers></fop>'
    )
    return configuration


def fetch_pdf_text(server: Server, invoice: str) -> bytes:
    with server.open("/pdf", "POST", XML_HEADERS, invoice.encode()) as response:
        return subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=response.read())


def run_benchmark(options: Options) -> Section:
    site = shutil.copytree(BENCH / "sites" / "pdf", options.temp_directory / "site")
    generator = random.Random(options.seed)
    invoices = {size: create_invoice(generator, count * options.scale) for size, count in ITEM_COUNTS.items()}
    peer_settings = [
        f"--stylesheet={site / 'xsl' / 'invoice.xsl'}",
        f"--fop-configuration={write_fop_configuration(options.temp_directory)}",
        "--logging.level.org.apache.fop=error",
    ]
    with (
        # The peer never sheds load, and the first PDFs are slow until the JIT compiler has run.
        run_platen(options, site, "--platen.renderers.wait=60s", "--platen.render.timeout=60s") as platen_server,
        run_peer(options, "fop", *peer_settings) as peer,
    ):
        for size, invoice in invoices.items():
            expected = fetch_pdf_text(peer, invoice)
            if b"Total" not in expected or fetch_pdf_text(platen_server, invoice) != expected:
                raise RuntimeError(f"The text of the {size.lower()} PDF differs between Platen and the peer")
        loads = {
            f"{size}: {name}": Load(server, "/pdf", form=(invoice, ""), headers=XML_HEADERS)
            for size, invoice in invoices.items()
            for name, server in [(PEER, peer), (PLATEN, platen_server)]
        }
        results = compare_loads(options, loads)
    targets = [
        Target(f"{size} PDF", PEER, results[f"{size}: {PLATEN}"].rate / results[f"{size}: {PEER}"].rate, at_least=1.5)
        for size in invoices
    ]
    return Section("PDF", format_load_table("Posted invoices", results), targets)
