"""Generates a site that uses every feature, sized by `options.scale`."""

import random
import shutil
from pathlib import Path

from .options import Options
from .sites import create_site, write_files

DOCBOOK = Path("/usr/share/xml/docbook/stylesheet/docbook-xsl")
LANGUAGES = "en fr de es it pt nl sv da fi pl cs hu ro el tr ru uk ar he hi th vi id ja ko zh sw ca bg".split()


def build_book(sections: int) -> str:
    def build_section(n: int) -> str:
        return f"""<section id="s{n}"><title>Section {n}</title>
          <para>Run <command>make</command><footnote><para>Twice.</para></footnote>, as in <xref linkend="s0"/>.</para>
          <itemizedlist>{"<listitem><para>An <emphasis>item</emphasis></para></listitem>" * 3}</itemizedlist>
          <programlisting>make all</programlisting>
          <table><title>Table {n}</title>
            <tgroup cols="2"><tbody>{"<row><entry>a</entry><entry>b</entry></row>" * 3}</tbody></tgroup>
          </table>
        </section>"""

    return f"<article><title>Manual</title>{''.join(map(build_section, range(sections)))}</article>"


def build_navigation(modules: int) -> str:
    def build_module(n: int) -> str:
        menus = "".join(f'<menu label="s{(n + m) % 100}" href="/m{n}/{m}"/>' for m in range(9))
        return f'<module id="m{n}" label="s{n % 100}" href="/m{n}">{menus}</module>'

    entries = "".join(map(build_module, range(modules)))
    return f'<navigation><mode id="all" label="s0" href="/menus">{entries}</mode></navigation>'


def build_strings(language: str, count: int) -> str:
    plural = '<string key="count">{0, plural, one {# page} other {# pages}}</string>'
    return (
        "<strings>"
        + "".join(f'<string key="s{n}">{language} {n}</string>' for n in range(count))
        + f"{plural}</strings>"
    )


def create_wide_site(options: Options) -> Path:
    size = options.scale
    site = create_site(options, "wide")
    shutil.copytree(DOCBOOK, site / "xsl/docbook", ignore=shutil.ignore_patterns("images", "fo", "xhtml*", "slides"))
    languages = LANGUAGES[: 3 * size]
    columns = ", ".join(f"x * {n} AS c{n}" for n in range(10 * size))
    settings = f"""<site name="Wide" languages="{" ".join(languages)}">
      <source name="wide"><sql>SELECT {columns} FROM SYSTEM_RANGE(1, 100)</sql></source>
    </site>"""
    write_files(
        site,
        {"site.xml": settings, "navigation.xml": build_navigation(10 * size), "data/book.xml": build_book(10 * size)},
    )
    write_files(site, {f"strings/{language}.xml": build_strings(language, 200 * size) for language in languages})
    (site / "public").mkdir()
    (site / "public/film.mp4").write_bytes(random.Random(options.seed).randbytes(size * 5_000_000))
    return site


def create_linked_site(options: Options) -> Path:
    """Pages that link to each other and to nothing else, since a broken link fails an export."""
    count = 100 * options.scale
    links = [[f'<a href="/p{(n + step) % count}">On</a>' for step in range(30)] for n in range(count)]
    files = {
        f"pages/p{n}.xml": f"<page><content>{''.join(page_links)}</content></page>"
        for n, page_links in enumerate(links)
    }
    files["site.xml"] = '<site stylesheet="xsl/site.xsl"/>'
    files["xsl/site.xsl"] = """<html xsl:version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
      <xsl:copy-of select="//a"/>
    </html>"""
    return write_files(options.temp_directory / "linked", files)
