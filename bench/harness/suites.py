"""Lists the cases of two public XSLT benchmarks. Their files are not part of the repository."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .build import OUTPUT_DIRECTORY


@dataclass(frozen=True)
class Case:
    name: str
    stylesheet: Path
    document: Path


def install_xsltmark() -> Path:
    """Downloads Debian's libxslt source package, without changing the system's package lists."""
    directory = OUTPUT_DIRECTORY / "libxslt"
    if not any(directory.glob("*/tests/XSLTMark")):
        (directory / "lists" / "partial").mkdir(parents=True, exist_ok=True)
        (directory / "sources.list").write_text("deb-src http://deb.debian.org/debian bookworm main\n")
        paths = {"Etc::sourcelist": "sources.list", "Etc::sourceparts": "none", "State::lists": "lists", "Cache": "."}
        apt = ["apt-get", "-qq", *(f"-oDir::{name}={directory / path}" for name, path in paths.items())]
        for command in [["update"], ["source", "--download-only", "libxslt"]]:
            subprocess.run([*apt, *command], cwd=directory, stdout=sys.stderr, check=True)
        subprocess.run(["tar", "-xf", next(directory.glob("*.orig.tar.xz"))], cwd=directory, check=True)
    return next(directory.glob("*/tests/XSLTMark"))


def list_xsltmark_cases() -> list[Case]:
    directory = install_xsltmark()
    for row_count in ["100", "1000", "10000"]:
        table = subprocess.check_output(["perl", directory / "dbgen.pl", row_count])
        (directory / f"db{row_count}.xml").write_bytes(table)
    rules = re.findall(r"^(\w+):\s+(\S+\.xml) .*?/(\S+)\.xsl", (directory / "Makefile.am").read_text(), re.M | re.S)
    return [
        Case(name, directory / f"{stylesheet.replace('$@', name)}.xsl", directory / document)
        for name, document, stylesheet in rules
    ]


def list_speedo_cases(checkout: Path) -> list[Case]:
    """Returns XMark at 1.2 MB and the MusicXML conversions, from a checkout of Saxonica/XT-Speedo."""
    xmark, music = checkout / "data" / "xmark-tests", checkout / "data" / "musicxml-tests"
    return [
        *(Case(f"xmark-q{n}", xmark / f"q{n}.xsl", xmark / "xmark1.xml") for n in range(1, 21)),
        Case("parttime", music / "parttime.xsl", music / "MahlFaGe4Sample.xml"),
        Case("timepart", music / "timepart.xsl", music / "MahlFaGe4SampleT.xml"),
    ]
