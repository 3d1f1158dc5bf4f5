"""Measures the survey results pages for increasing response counts, on MySQL and in a heap of 256 MB."""

import json
import shutil
import urllib.request
from dataclasses import replace
from functools import partial

from ..mysql import MySql, run_mysql
from ..options import ROOT, Options
from ..report import Section, format_number, format_table, format_with_spread
from ..servers import Platen, run_platen
from ..timing import measure_milliseconds
from .heap import measure_live_heap_megabytes

SOURCES = ["assessment", "scores", "tallies", "ratings", "comments"]
FIRST_ID = 1_000_000


def add_respondents(database: MySql, first: int, end: int) -> None:
    """Inserts respondents with four responses each to the sample's test: three choices and a comment."""
    database.execute_sql(f"""
        SET cte_max_recursion_depth = {end};
        INSERT INTO respondent (id, assessment_id, name, token, answered, score)
          WITH RECURSIVE n (i) AS (SELECT {first} UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {end})
          SELECT {FIRST_ID} + i, 1, CONCAT('Respondent ', i), i, NOW(), i % 4 FROM n;
        INSERT INTO response (id, respondent_id, element_id, choice_id, comment)
          SELECT 4 * id + k, id, e, CASE k WHEN 0 THEN 1 + id % 3 WHEN 1 THEN 4 WHEN 2 THEN 5 + id % 2 END,
                 IF(k = 3, CONCAT('The written answer of ', name), NULL)
          FROM respondent, (VALUES ROW(0, 2), ROW(1, 3), ROW(2, 3), ROW(3, 4)) AS kinds (k, e)
          WHERE id >= {FIRST_ID + first};""")


def measure_uncached(server: Platen, read: "partial[bytes]") -> float:
    for source in SOURCES:
        server.actuator.fetch(f"/actuator/sources/{source}", "DELETE")
    return measure_milliseconds(read)


def run_benchmark(options: Options) -> Section:
    options = replace(options, heap="256m")
    site = shutil.copytree(ROOT / "config" / "site", options.temp_directory / "site")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    rows = []
    with run_mysql(options) as database, run_platen(options, site, *database.get_arguments()) as server:

        def fetch(path: str, body: bytes | None = None) -> bytes:
            request = urllib.request.Request(server.get_url(path), body, {"Content-Type": "application/json"})
            with opener.open(request, timeout=120) as response:
                return bytes(response.read())

        fetch("/account/sign-up", json.dumps({"display_name": "T", "name": "t", "password": "long enough"}).encode())
        database.execute_sql("UPDATE assessment SET owner = (SELECT id FROM platen_accounts WHERE name = 't')")
        page, download = partial(fetch, "/surveys/1"), partial(fetch, "/surveys/1/answers.csv")
        previous_count = 0
        for respondents in [2_500 * options.scale, 25_000 * options.scale]:
            add_respondents(database, previous_count, respondents)
            previous_count = respondents
            uncached_ms = [measure_uncached(server, page) for _ in range(options.rounds)]
            cached_ms = [measure_milliseconds(page) for _ in range(options.rounds)]
            csv_ms = [measure_milliseconds(download) for _ in range(options.rounds)]
            if f"{respondents + 4:,} answered".encode() not in page() or download().count(b"\n") < 4 * respondents:
                raise RuntimeError("The results page or the CSV omits responses")
            times = [format_with_spread(each) for each in [uncached_ms, cached_ms, csv_ms]]
            rows.append([f"{4 * respondents:,}", *times, format_number(measure_live_heap_megabytes(server))])
    headings = ["Responses", "Results after a write, ms", "Cached results, ms", "CSV, ms", "Live heap, MB"]
    return Section("Survey results", format_table(headings, rows))
