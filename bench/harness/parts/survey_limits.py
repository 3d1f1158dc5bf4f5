"""The survey application with 20 choices for each of up to 200 questions, on H2 and on MySQL."""

import json
import re
import shutil
import statistics
import urllib.request
from collections.abc import Iterator
from functools import partial

from ..mysql import run_mysql
from ..options import ROOT, Options
from ..report import Section, format_number, format_table
from ..servers import Platen, run_platen
from ..timing import measure_milliseconds
from .results import measure_uncached

QUESTION_COUNTS = [50, 100, 200]
CHOICE_COUNT = 20
WARMUP_ANSWER_COUNT = 10


class Client:
    """A signed-in administrator."""

    def __init__(self, server: Platen) -> None:
        self.server = server
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        self.fetch("/account/sign-up", {"display_name": "T", "name": "t", "password": "long enough"})

    def fetch(self, path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.server.get_url(path), data, {"Content-Type": "application/json"})
        with self.opener.open(request, timeout=300) as response:
            return bytes(response.read())


def measure_test(client: Client, question_count: int, respondent_count: int) -> list[float]:
    """Returns median milliseconds. Every question is mandatory, and every respondent picks all choices."""
    choices = [{"label": f"Choice {index}", "correct": True} for index in range(CHOICE_COUNT)]
    question = {"type": "several", "prompt": "x" * 4000, "mandatory": True, "points": 1, "choices": choices}
    saved = client.fetch("/surveys/new", {"title": "T", "kind": "test", "elements": [question] * question_count})
    respondents_path = json.loads(saved)["location"]
    results_path = respondents_path.removesuffix("/respondents")
    client.fetch(respondents_path, {"_form": "invite", "name": "\n".join(map(str, range(respondent_count)))})
    links = re.findall(r'href="(/answer/\w+)"', client.fetch(respondents_path).decode())
    answers: dict[str, dict[str, list[str]]] = {}
    for choice_id, element_id in re.findall(r'value="(\d+)" name="answers\[(\d+)]', client.fetch(links[0]).decode()):
        answers.setdefault(element_id, {"choice_id": []})["choice_id"].append(choice_id)

    read_results = partial(client.fetch, results_path)
    samples = [
        [measure_milliseconds(partial(client.fetch, link)) for link in links],
        [measure_milliseconds(partial(client.fetch, link, {"answers": answers})) for link in links],
        [measure_uncached(client.server, read_results) for _ in range(3)],
        [measure_milliseconds(partial(client.fetch, f"{results_path}/answers.csv")) for _ in range(3)],
        [measure_milliseconds(partial(client.fetch, f"{results_path}/respondents.csv")) for _ in range(3)],
    ]
    if f"Scores: {question_count} of {question_count}".encode() not in read_results():
        raise RuntimeError(f"The mean score of {results_path} is not {question_count}")
    return [statistics.median(each) for each in samples]


def measure_database(options: Options, vendor: str, *settings: str) -> Iterator[list[str]]:
    site = shutil.copytree(ROOT / "config" / "site", options.temp_directory / f"site-{vendor}")
    with run_platen(options, site, *settings) as server:
        client = Client(server)
        measure_test(client, QUESTION_COUNTS[0], WARMUP_ANSWER_COUNT)
        for question_count in QUESTION_COUNTS:
            yield [
                vendor,
                str(question_count),
                *map(format_number, measure_test(client, question_count, options.rounds)),
            ]


def run_benchmark(options: Options) -> Section:
    rows = list(measure_database(options, "H2"))
    with run_mysql(options) as database:
        rows += measure_database(options, "MySQL", *database.get_arguments())
    headings = ["Database", "Questions", "Questionnaire, ms", "Answer, ms", "Results, ms", "Answers CSV, ms"]
    return Section("Surveys at their limits", format_table([*headings, "Respondents CSV, ms"], rows))
