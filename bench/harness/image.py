"""Replays the Dockerfile without a container engine: each stage runs in a directory that contains only what it copies.

The base images are not used: a local JDK of the same major version replaces them.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from .options import ROOT
from .server import find_free_port


@dataclass
class Stage:
    root: Path
    workdir: Path
    env: dict[str, str]
    user: int = 0
    group: int = 0
    volumes: list[Path] = field(default_factory=list)
    entrypoint: list[str] = field(default_factory=list)
    healthcheck: list[str] = field(default_factory=list)


def create_environment(java_version: str) -> dict[str, str]:
    """Returns this process's environment with the given JDK first on the PATH, and with free ports for Platen."""
    variable = f"JAVA_{java_version}_HOME"
    installed_home = next(Path("/usr/lib/jvm").glob(f"*-{java_version}-*"), None)
    home = os.environ.get(variable) or installed_home
    if home is None:
        sys.exit(f"The Dockerfile needs JDK {java_version}. Install it in /usr/lib/jvm, or set {variable}.")
    return os.environ | {
        "JAVA_HOME": str(home),
        "PATH": f"{home}/bin{os.pathsep}{os.environ['PATH']}",
        "SERVER_PORT": str(find_free_port()),
        "MANAGEMENT_SERVER_PORT": str(find_free_port()),
    }


def copy_files(arguments: list[str], stage: Stage, stages: dict[str, Stage]) -> None:
    origin = stages[arguments.pop(0).removeprefix("--from=")].root if arguments[0].startswith("--from=") else ROOT
    *sources, destination = arguments
    for source in (origin / name.lstrip("/") for name in sources):
        target = stage.workdir / destination
        if source.is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns(".platen"))
        else:
            shutil.copy2(source, target)


def build_image(temp_directory: Path, jar: Path | None = None) -> Stage:
    """Returns the last stage. If `jar` is given, it replaces the Maven build."""
    stages: dict[str, Stage] = {}
    for line in (ROOT / "Dockerfile").read_text().splitlines():
        instruction, _, rest = line.partition(" ")
        match instruction:
            case "FROM":
                tag = re.match(r"\S+:(\d+)-(jdk|jre)-[a-z]+\b", rest)
                assert tag, f"FROM {rest} names no distribution"
                root = temp_directory / str(len(stages))
                stage = stages[rest.split()[-1]] = Stage(root, root, create_environment(tag[1]))
            case "WORKDIR":
                stage.workdir = stage.root / rest.lstrip("/")
                stage.workdir.mkdir(parents=True)
            case "COPY":
                copy_files(rest.split(), stage, stages)
            case "RUN" if jar and "mvnw" in rest:
                (stage.workdir / "target").mkdir()
                shutil.copy(jar, stage.workdir / "target")
            case "RUN":
                # Only root can change a file's owner, and only root runs the entry point as the image's user.
                command = rest if os.geteuid() == 0 else rest.partition(" && chown ")[0]
                subprocess.run(command, shell=True, check=True, cwd=stage.workdir, env=stage.env, stdout=sys.stderr)
            case "ENV":
                name, _, value = rest.partition("=")
                stage.env[name] = value
            case "USER":
                stage.user, stage.group = map(int, rest.split(":"))
            case "VOLUME":
                stage.volumes.append(stage.root / rest.lstrip("/"))
            case "HEALTHCHECK":
                stage.healthcheck = json.loads(rest.partition(" CMD ")[2])
            case "ENTRYPOINT":
                stage.entrypoint = json.loads(rest)
            case "" | "#" | "EXPOSE":
                pass
            case _:
                sys.exit(f"Unsupported Dockerfile instruction: {instruction}")
    return stage
