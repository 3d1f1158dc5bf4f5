"""A browser's form post, with CSRF token and idempotency key, compared with a bare insert."""

from dataclasses import replace
from urllib.parse import urlencode
from xml.etree import ElementTree

from ..load import Load, compare_loads
from ..mysql import run_mysql
from ..options import Options
from ..report import Section, format_load_table
from ..server import Server
from ..servers import run_peer, run_platen
from ..sites import create_site

BARE = "Bare controller"


def create_post_load(server: Server) -> Load:
    with server.open("/note") as page:
        hidden = {field.attrib["name"]: field.attrib["value"] for field in ElementTree.parse(page).iter("input")}
        cookie = page.headers["Set-Cookie"].split(";")[0]
    body = urlencode(hidden | {"_once": "NEW", "author": "Ada", "message": "The note numbered NEW"})
    return Load(server, "/note", form=(body, cookie))


def run_benchmark(options: Options) -> Section:
    site = create_site(options, "form")
    with (
        run_mysql(options) as database,
        run_platen(options, site, *database.get_arguments()) as platen_server,
        run_peer(options, "insert", *database.get_arguments()) as bare,
    ):
        database.execute_sql("CREATE TABLE bare_note LIKE note; ALTER TABLE bare_note MODIFY id BIGINT AUTO_INCREMENT")
        load = create_post_load(platen_server)
        results = compare_loads(options, {BARE: replace(load, server=bare), "**Platen**": load})
        for table_name, result in zip(["bare_note", "note"], results.values(), strict=True):
            last_round = f"SELECT COUNT(*) FROM {table_name} GROUP BY LEFT(message, 23) ORDER BY MAX(id) DESC LIMIT 1"
            if int(database.execute_sql(last_round)) < result.rounds[-1].requests:
                raise RuntimeError(f"Table {table_name} has fewer rows than the acknowledged posts")
    return Section("Forms", format_load_table("Posts to MySQL", results))
