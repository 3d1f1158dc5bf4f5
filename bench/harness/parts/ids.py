"""Compares GlobalIds with Spring's MySQLMaxValueIncrementer in JMH, both with a block size of 100."""

import json
import statistics
import subprocess

from ..build import build_jmh_command
from ..mysql import MySql, run_mysql
from ..options import ROOT, Options
from ..report import Section, Target, format_table, format_with_spread

SPRING = "`MySQLMaxValueIncrementer`"
THREADS = {1: "1 thread", 16: "16 threads"}


def run_benchmark(options: Options) -> Section:
    with run_mysql(options) as database:
        database.execute_sql((ROOT / "db/migration/mysql/V1__create_global_ids.sql").read_text())
        database.execute_sql("CREATE TABLE spring_ids (id BIGINT NOT NULL); INSERT INTO spring_ids VALUES (0)")
        rates = {label: run_jmh(options, database, threads) for threads, label in THREADS.items()}
    rows = [
        [name, *(format_with_spread(each[method]) for each in rates.values())]
        for name, method in [(SPRING, "spring"), ("**GlobalIds**", "platen")]
    ]
    targets = [
        Target(f"GlobalIds, {label}", SPRING, statistics.median(each["platen"]) / statistics.median(each["spring"]), 10)
        for label, each in rates.items()
    ]
    return Section("IDs on MySQL", format_table(["IDs per millisecond", *rates], rows), targets)


def run_jmh(options: Options, database: MySql, threads: int) -> dict[str, list[float]]:
    """Returns the score of each iteration, keyed by benchmark method."""
    results = options.temp_directory / "jmh.json"
    jvm = " ".join(["-Xmx256m", *(f"-D{each}" for each in database.get_properties())])
    command = [*build_jmh_command(), "-f", "1", "-t", str(threads), "-tu", "ms", "-foe", "true", "-jvmArgs", jvm]
    command += ["-wi", str(min(options.warmup, 2)), "-w", "1s", "-i", str(options.rounds), "-r", "500ms"]
    subprocess.run(
        [*command, "-v", "SILENT", "-rf", "json", "-rff", str(results)], check=True, stdout=subprocess.DEVNULL
    )
    return {
        each["benchmark"].split(".")[-1]: each["primaryMetric"]["rawData"][0]
        for each in json.loads(results.read_text())
    }
