"""Compares the results of XSLT processors, ignoring differences in serialization."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser
from itertools import combinations
from urllib.parse import unquote

# XPath does not define the last digits of a fraction, and libxml2 does not parse one exactly.
LONG_FRACTION = re.compile(r"\d+\.\d{6,}")
# In HTML, libxslt also escapes the spaces in these attributes.
URL_ATTRIBUTES = {"action", "href", "src"}


class MarkupTokenizer(HTMLParser):
    """Omits whitespace, the prolog, namespace declarations and the generated `meta`, in which processors differ."""

    def __init__(self, markup: bytes) -> None:
        super().__init__()
        self.tokens: list[object] = []
        self.feed(markup.decode(errors="replace"))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {
            name: unquote(value) if value and name in URL_ATTRIBUTES else value
            for name, value in attrs
            if not name.startswith("xmlns")
        }
        if not (tag == "meta" and attributes.keys() & {"http-equiv", "charset"}):
            self.tokens.append((tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        if tag != "meta":
            self.tokens.append((tag,))

    def handle_data(self, data: str) -> None:
        self.tokens += LONG_FRACTION.sub(lambda number: f"{float(number[0]):.12g}", data).split()

    def handle_comment(self, data: str) -> None:
        self.tokens.append(("!--", data.split()))

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data.removeprefix("CDATA["))


def is_same_result(actual: bytes, expected: bytes) -> bool:
    return MarkupTokenizer(actual).tokens == MarkupTokenizer(expected).tokens


def select_correct_peers(case_name: str, platen_result: bytes, peer_results: Mapping[str, bytes]) -> list[str]:
    """Returns the peers whose result equals Platen's. Raises if there is none, or if two agree on another result."""
    correct = [peer for peer, result in peer_results.items() if is_same_result(result, platen_result)]
    others = [result for peer, result in peer_results.items() if peer not in correct]
    if not correct or any(is_same_result(*pair) for pair in combinations(others, 2)):
        raise RuntimeError(f"Platen's result for {case_name} may be wrong: it equals only that of {correct}")
    return correct


def is_same_page(actual: bytes, expected: bytes) -> bool:
    return b"<title>" in actual and is_same_result(actual, expected)
