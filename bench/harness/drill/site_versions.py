"""Versions of the home page. Three files each contribute the version number, which reveals a mixed generation."""

from pathlib import Path

from ..sites import write_files

STYLESHEET = """<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen"
    expand-text="yes">
  <xsl:output method="text"/>
  <xsl:template match="/">{.} {p:string('version')} VERSION</xsl:template>
</xsl:stylesheet>"""

FILES = {
    "pages/index.xml": '<page stylesheet="xsl/home.xsl"><content>VERSION</content></page>',
    "strings/en.xml": '<strings><string key="version">VERSION</string></strings>',
    "xsl/home.xsl": STYLESHEET,
}

INJECTED_ERRORS = [
    ("pages/index.xml", "xsl/home.xsl", "xsl/missing.xsl"),
    ("strings/en.xml", "</strings>", ""),
    ("xsl/home.xsl", "{.}", "{$undeclared}"),
]


def is_broken(version: int) -> bool:
    return version % 3 == 2


def write_version(site: Path, version: int) -> None:
    files = {name: text.replace("VERSION", str(version)) for name, text in FILES.items()}
    if is_broken(version):
        name, valid_text, invalid_text = INJECTED_ERRORS[version // 3 % len(INJECTED_ERRORS)]
        files[name] = files[name].replace(valid_text, invalid_text)
    write_files(site, files)


def get_expected_home_page(version: int) -> str:
    return f"{version} {version} {version}"
