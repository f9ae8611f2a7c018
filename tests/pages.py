"""Reads a rendered report as a reader would: by its words and its tables."""

import html
import re

import cfduck


def page_of(db):
    return cfduck.report(db, "page.html").read_text(encoding="utf-8")


def words(markup):
    """The text, without the stylesheet, the queries and typography."""
    shown = re.sub(r"<style>.*?</style>|<details class=.sql.>.*?</details>", "", markup, flags=re.DOTALL)
    spaced = re.sub(r"</?(small|li|d[td]|h\d|t[dh]|text)\b[^>]*>", " ", shown)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", spaced)).replace("\N{MINUS SIGN}", "-").split())


def first_screen(page):
    return re.search(r"<header>(.*)<nav", page, re.DOTALL)[1]


def sections(page):
    """The markup of each section, by its name."""
    parts = re.split(r'<(?:section|div) id="(\w+)">', page)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def table(markup):
    """The words of each cell of the first table, row by row."""
    body = re.search(r"<tbody>(.*?)</tbody>", markup, re.DOTALL)[1]
    return [
        [words(cell) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.DOTALL)] for row in body.split("</tr>")[:-1]
    ]


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"[-+]?\d[\d,]*(?:\.\d+)?", text)]
