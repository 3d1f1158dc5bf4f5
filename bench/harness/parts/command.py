"""Measures `render` of a small document as a whole process, against Saxon's command line. No JVM has any flag."""

import os
import resource
import statistics
import subprocess
import time
import zipfile
from dataclasses import dataclass

from ..build import JAR
from ..markup import is_same_result
from ..options import Options
from ..report import Section, Target, format_table, format_with_spread
from ..sites import write_files

SAXON = "Saxon's command line"
FILES = {
    "list.xml": '<?xml-stylesheet type="text/xsl" href="list.xsl"?><list><item>b</item><item>a</item></list>',
    "list.xsl": """
        <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
          <xsl:template match="/">
            <html><body><ul><xsl:apply-templates select="list/item"><xsl:sort/></xsl:apply-templates></ul></body></html>
          </xsl:template>
          <xsl:template match="item"><li><xsl:value-of select="."/></li></xsl:template>
        </xsl:stylesheet>""",
}


@dataclass(frozen=True)
class Run:
    output: bytes
    wall_ms: float
    cpu_ms: float


def run_benchmark(options: Options) -> Section:
    directory = write_files(options.temp_directory / "static", FILES)
    site = write_files(options.temp_directory / "site", {"site.xml": "<site/>"})
    write_files(site / "public", FILES)
    saxon = ["java", "-cp", extract_saxon(options), "net.sf.saxon.Transform"]
    commands = {
        SAXON: [*saxon, f"-s:{directory / 'list.xml'}", f"-xsl:{directory / 'list.xsl'}"],
        "`render`, a static directory": ["java", "-jar", str(JAR), "render", str(directory), "/list.xml"],
        "`render`, a site": ["java", "-jar", str(JAR), "render", str(site), "/list.xml"],
    }
    rounds = [{name: run_command(command) for name, command in commands.items()} for _ in range(options.rounds)]
    for name, run in rounds[0].items():
        if not is_same_result(run.output, rounds[0][SAXON].output):
            raise RuntimeError(f"The output of {name} differs from Saxon's: {run.output!r}")

    wall_ms = {name: [each[name].wall_ms for each in rounds] for name in commands}
    rows = [
        [name, format_with_spread(wall_ms[name]), format_with_spread([each[name].cpu_ms for each in rounds])]
        for name in commands
    ]
    targets = [
        Target(name, SAXON, statistics.median(wall_ms[name]) / statistics.median(wall_ms[SAXON]), at_most=1.5)
        for name in commands
        if name != SAXON
    ]
    return Section("Commands", format_table(["A small document", "Wall time, ms", "CPU time, ms"], rows), targets)


def extract_saxon(options: Options) -> str:
    """Returns the class path of Saxon's jars, as they are published."""
    with zipfile.ZipFile(JAR) as jar:
        names = [name for name in jar.namelist() if name.startswith(("BOOT-INF/lib/Saxon", "BOOT-INF/lib/xmlresolver"))]
        return os.pathsep.join(jar.extract(name, options.temp_directory) for name in names)


def run_command(command: list[str]) -> Run:
    start_time, start_cpu_seconds = time.perf_counter(), read_child_cpu_seconds()
    output = subprocess.check_output(command)
    return Run(output, (time.perf_counter() - start_time) * 1000, (read_child_cpu_seconds() - start_cpu_seconds) * 1000)


def read_child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
