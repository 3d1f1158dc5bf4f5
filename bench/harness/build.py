"""Builds Platen and the peers, and returns their command lines."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .options import ROOT, Options

OUTPUT_DIRECTORY = ROOT / "target" / "bench"
JAR = ROOT / "target" / "platen.jar"
UNPACKED_DIRECTORY = OUTPUT_DIRECTORY / "platen"

# Throughput peers run without these libraries, and therefore without their servlet filters.
OPTIONAL_LIBRARIES = re.compile("actuator|boot-micrometer|boot-health|prometheus|security|session")


def build() -> None:
    """Unpacks the jar as the Docker image does, which also lets the peers share its libraries."""
    subprocess.run(["./mvnw", "-q", "-B", "-Dquick", "-Pbench", "package"], cwd=ROOT, stdout=sys.stderr, check=True)
    shutil.rmtree(UNPACKED_DIRECTORY, ignore_errors=True)
    unpack = ["bash", ROOT / "deploy/image/unpack-jar", JAR, UNPACKED_DIRECTORY]
    subprocess.run(list(map(str, unpack)), stdout=sys.stderr, check=True)


def build_java_command(options: Options) -> list[str]:
    """Has the flags of the README's command, for Platen and its peers alike."""
    heap = [f"-Xmx{options.heap}"] if options.heap else []
    return ["java", f"@{ROOT / 'jvm.options'}", "-XX:+ExitOnOutOfMemoryError", *heap]


def build_platen_command(options: Options) -> list[str]:
    return [*build_java_command(options), "-jar", str(UNPACKED_DIRECTORY / "platen.jar")]


def build_peer_command(options: Options, class_path: Sequence[Path] = ()) -> list[str]:
    jars = [str(jar) for jar in sorted(UNPACKED_DIRECTORY.glob("lib/*.jar")) if not OPTIONAL_LIBRARIES.search(jar.name)]
    return [
        *build_java_command(options),
        "-cp",
        os.pathsep.join([str(OUTPUT_DIRECTORY / "classes"), *map(str, class_path), *jars]),
        "dev.platen.bench.Peer",
    ]


def build_benchmark_command(options: Options, class_name: str) -> list[str]:
    """Runs a class below `dev.platen.bench`, with Platen on the class path."""
    path = [OUTPUT_DIRECTORY / "classes", UNPACKED_DIRECTORY / "platen.jar"]
    return [*build_java_command(options), "-cp", os.pathsep.join(map(str, path)), f"dev.platen.bench.{class_name}"]


def build_jmh_command() -> list[str]:
    path = [OUTPUT_DIRECTORY / "classes", OUTPUT_DIRECTORY / "jmh" / "*", UNPACKED_DIRECTORY / "platen.jar"]
    return ["java", "-cp", os.pathsep.join(map(str, path)), "org.openjdk.jmh.Main"]
