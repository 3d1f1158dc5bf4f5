"""One page over a cached SQL source, and over a file with the same rows."""

from pathlib import Path
from xml.etree import ElementTree

from ..load import Load, compare_loads
from ..mysql import run_mysql
from ..options import Options
from ..report import Section, Target, format_load_table
from ..servers import run_platen
from ..sites import create_site, write_files

TABLE = "CREATE TABLE products (id INT PRIMARY KEY, name VARCHAR(100), price DECIMAL(8, 2), stock INT);\n"


def add_rows(site: Path) -> None:
    """Writes the catalog's products as a migration and as an XML file."""
    products = ElementTree.parse(site / "data/catalog.xml").findall("product")
    rows = [(n, *(product.findtext(name) for name in ["name", "price", "stock"])) for n, product in enumerate(products)]
    xml = "<row><id>{}</id><name>{}</name><price>{}</price><stock>{}</stock></row>"
    files = {
        "migrations/V1__products.sql": f"{TABLE}INSERT INTO products VALUES {', '.join(map(str, rows))};",
        "data/rows.xml": f"<rows>{''.join(xml.format(*row) for row in rows)}</rows>",
    }
    write_files(site, files)


def run_benchmark(options: Options) -> Section:
    site = create_site(options, "sources")
    add_rows(site)
    with run_mysql(options) as database, run_platen(options, site, *database.get_arguments()) as server:
        if server.fetch("/sql") != server.fetch("/file"):
            raise RuntimeError("/sql and /file return different pages")
        results = compare_loads(options, {"A file": Load(server, "/file?q=NEW"), "MySQL": Load(server, "/sql?q=NEW")})
    ratio = results["MySQL"].rate / results["A file"].rate
    target = Target("A page over a cached SQL source", "The same page over a file", ratio, 0.85)
    return Section("Sources", format_load_table(f"{200 * options.scale:,} rows from", results), [target])
