"""Compares the DOM that Chromium builds with its native XSLT with the DOM that it builds from Platen's response."""

import argparse
import shlex
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from ..options import ROOT
from .browser import Snapshot
from .comparison import Difference, find_difference
from .platen import Platen
from .reference import Reference

NO_REFERENCE_EXIT_STATUS = 3

# The difference of each page, or None if it matches, by directory and path.
Results = dict[Path, dict[str, Difference | None]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", help="each is served at the root of the origin")
    parser.add_argument("--pages", type=int, default=12, help="maximum number of pages per directory")
    parser.add_argument("--record", action="store_true", help="only write Chromium's snapshots, to DOCUMENT.expected")
    parser.add_argument("--snapshots", type=Path, help="output directory for both snapshots of each differing page")
    default_command = shlex.join(["java", "-XX:TieredStopAtLevel=1", "-jar", str(ROOT / "target" / "platen.jar")])
    parser.add_argument("--command", default=default_command, help="the command that starts Platen")
    return parser.parse_args()


def write_snapshot(file: Path, snapshot: Snapshot) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(snapshot.lines or [snapshot.failure]) + "\n", errors="backslashreplace")


def compare_directory(
    platen: Platen, directory: Path, references: dict[str, Snapshot], output_directory: Path | None
) -> dict[str, Difference | None]:
    platen.serve_directory(directory)
    differences = {}
    for path, expected in references.items():
        actual = platen.take_snapshot(path)
        differences[path] = find_difference(expected, actual)
        if differences[path] and output_directory:
            write_snapshot(output_directory / directory.name / f"{path}.expected", expected)
            write_snapshot(output_directory / directory.name / f"{path}.actual", actual)
    return differences


def print_report(results: Results) -> None:
    details_by_kind = defaultdict(list)
    for directory, differences in results.items():
        for path, difference in differences.items():
            if difference:
                kind = f"{'Loud' if difference.is_loud else 'Silent'}: {difference.kind}"
                details_by_kind[kind].append(f"  {directory.name}/{path}: {difference.detail}")
    for kind, details in sorted(details_by_kind.items()):
        print(f"\n{kind} ({len(details)})", *details, sep="\n")
    pages = [difference for differences in results.values() for difference in differences.values()]
    loud_count = sum(difference.is_loud for difference in pages if difference)
    matched_directory_count = sum(not any(differences.values()) for differences in results.values())
    print(
        f"\nPages matched: {pages.count(None)}/{len(pages)}",
        f"(loud: {loud_count}, silent: {len(pages) - pages.count(None) - loud_count}).",
        f"Directories fully matched: {matched_directory_count}/{len(results)}.",
    )


def main() -> None:
    arguments = parse_arguments()
    references: dict[Path, dict[str, Snapshot]] = {}
    with ExitStack() as resources:
        reference = Reference(resources)
        for directory in (Path(name).resolve() for name in arguments.directories):
            snapshots = reference.get_snapshots(directory, arguments.pages)
            rendered = {path: snapshot for path, snapshot in snapshots.items() if not snapshot.failure}
            failures = sorted({snapshot.failure for snapshot in snapshots.values() if snapshot.failure})
            summary = f"{directory.name}: Chromium renders {len(rendered)}/{len(snapshots)}"
            print(summary, *failures, sep="; ", flush=True)
            if rendered:
                references[directory] = rendered
    if not references:
        print(f"{reference.browser_version} rendered no page. Does it support --enable-features=XSLT?", file=sys.stderr)
        sys.exit(NO_REFERENCE_EXIT_STATUS)

    if arguments.record:
        for directory, snapshots in references.items():
            for path, snapshot in snapshots.items():
                write_snapshot(directory / f"{path}.expected", snapshot)
        return

    results: Results = {}
    with ExitStack() as resources:
        platen = Platen(shlex.split(arguments.command), resources)
        for directory, snapshots in references.items():
            results[directory] = compare_directory(platen, directory, snapshots, arguments.snapshots)
            matched_count = list(results[directory].values()).count(None)
            print(f"{directory.name}: Platen matches {matched_count}/{len(snapshots)}", flush=True)
    print_report(results)
    sys.exit(any(any(differences.values()) for differences in results.values()))
