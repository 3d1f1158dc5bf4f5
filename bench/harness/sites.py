"""Writes the sites that Platen serves."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from .options import BENCH, Options

PAGES = ["article", "catalog", "report"]


def write_files(directory: Path, files: Mapping[str, str]) -> Path:
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")
    return directory


def create_site(options: Options, *overlays: str) -> Path:
    """Creates a site with make-pages' files in data/ and a page for each, then copies `overlays` from bench/sites."""
    site = options.temp_directory / "site"
    command = [sys.executable, str(BENCH / "make-pages"), str(site / "data"), str(options.seed), str(options.scale)]
    subprocess.run(command, check=True)
    write_files(
        site, {f"pages/{page}.xml": f'<page document="data/{page}.xml"><param name="q"/></page>' for page in PAGES}
    )
    write_files(site, {"site.xml": '<site name="Benchmark"/>'})
    for overlay in overlays:
        shutil.copytree(BENCH / "sites" / overlay, site, dirs_exist_ok=True)
    return site
