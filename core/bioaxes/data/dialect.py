"""Telling a table's separator and header from its first rows."""

import re
from collections import Counter

from bioaxes.data.table_rows import COMMENT_MARKS, Row, plain

JUDGED_LINES = 1000
SPACES = " "
_HEADER_WORD = re.compile(
    r"(official|entrez|ncbi|ensembl|uniprot|hgnc|go|tax|taxon|evidence|qualifier|accession|query|"
    r"interaction|type|alias|category|ligand|receptor|kinase|substrate|"
    r"(gene|protein|prot|node|vertex|interactor|partner|symbol|name|id|orf|term|source|target|"
    r"from|to|bait|prey|src|dst|pathway|set|description|summary|text|score|weight)s?)+[ab12]?"
    r"|(v|x|var)[12]"
)


def find_separator(text: str) -> str:
    lines = [
        re.sub(r'"[^"]*"', "x", line)
        for line in text.split("\n", JUDGED_LINES)[:JUDGED_LINES]
        if line.strip() and not line.lstrip('"').startswith(COMMENT_MARKS)
    ]
    for separator in "\t;,|":
        # Strictly most lines: a title or a cell may well hold a comma.
        if 2 * sum(separator in line.strip() for line in lines) > len(lines) - (separator == "\t"):
            if separator == ";" and _steadier(lines, ",", than=";"):
                return ","
            return separator
    return SPACES


def _steadier(lines: list[str], separator: str, *, than: str) -> bool:
    """Tell whether more lines agree on their count of one separator than of the other."""

    def agreeing(mark: str) -> int:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        return max(counts.values(), default=0)

    return agreeing(separator) > agreeing(than)


def is_header_word(cell: str) -> bool:
    return bool(_HEADER_WORD.fullmatch(plain(cell)))


def looks_like_a_header(row: Row) -> bool:
    """Tell by two usual column names, or by half the cells being short phrases with one."""
    if any(re.fullmatch(r"\w+:\d+", cell) for cell in row.cells):
        return False
    if sum(map(is_header_word, row.cells)) >= 2:
        return True
    phrases = [re.findall(r"[a-z0-9]+", cell.lower()) for cell in row.cells]
    usual = sum(len(words) <= 5 and any(map(_HEADER_WORD.fullmatch, words)) for words in phrases)
    return usual >= max(2, row.width / 2) and not any(map(str.isdigit, row.cells))
