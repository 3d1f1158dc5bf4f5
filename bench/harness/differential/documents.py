"""Finds the documents of a directory that reference an XSLT stylesheet."""

import hashlib
import itertools
import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import urljoin

# Web servers give these extensions a media type that browsers do not parse as XML.
NON_XML_SUFFIXES = {".html", ".htm", ".php", ".jsp", ".asp", ".aspx", ".md", ".txt", ".js", ".css"}
PROLOG_BYTES = 16384
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
INSTRUCTION = re.compile(r"""<\?xml-stylesheet\s(?=[^>]*(?:xsl|/xml))[^>]*?href\s*=\s*["']([^"']*)""", re.IGNORECASE)


def list_files(directory: Path) -> list[str]:
    """Returns relative paths. Hidden files are omitted, since Platen never serves them."""
    paths = (file.relative_to(directory).as_posix() for file in directory.rglob("*") if file.is_file())
    return sorted(path for path in paths if "/." not in f"/{path}")


def read_stylesheet_href(file: Path) -> str | None:
    if file.suffix.lower() in NON_XML_SUFFIXES:
        return None
    with file.open("rb") as stream:
        # Dropping NUL and non-ASCII bytes also reduces UTF-16 and byte order marks to ASCII.
        prolog = stream.read(PROLOG_BYTES).replace(b"\0", b"").decode("ascii", errors="ignore")
    match = INSTRUCTION.search(COMMENT.sub("", prolog)) if prolog.lstrip().startswith("<") else None
    return match[1] if match else None


def find_styled_documents(directory: Path) -> list[str]:
    """Orders the paths round-robin by stylesheet, so that every prefix of the list is a spread, repeatable sample."""
    paths_by_stylesheet = defaultdict(list)
    for path in sorted(list_files(directory), key=lambda path: hashlib.sha256(ascii(path).encode()).digest()):
        if href := read_stylesheet_href(directory / path):
            paths_by_stylesheet[urljoin(path, href)].append(path)
    return [path for paths in itertools.zip_longest(*paths_by_stylesheet.values()) for path in paths if path]
