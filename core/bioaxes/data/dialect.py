"""Telling a table's separator and header from its first rows."""

import re
from collections import Counter

from bioaxes.data.genes import NO_GENE
from bioaxes.data.numbers import NUMBER
from bioaxes.data.spellings import DATABASE_ID
from bioaxes.data.table_rows import COMMENT_MARKS, Row, plain

JUDGED_LINES = 1000
_NO_TITLE = re.compile(rf"{NUMBER}|(?i:true|false|yes|no)|(?:{DATABASE_ID.pattern})(?:[-.]\d+)?")
SPACES = " "
_HEADER_WORD = re.compile(
    r"(official|entrez|ncbi|ensembl|uniprot|hgnc|go|tax|taxon|evidence|qualifier|accession|query|"
    r"interaction|type|alias|category|ligand|receptor|kinase|substrate|"
    r"(gene|protein|prot|node|vertex|interactor|partner|participant|symbol|name|id|orf|term|source|target|"
    r"from|to|bait|prey|src|dst|pathway|set|description|summary|text|score|weight)s?)+[ab12]?"
    r"|(v|x|var)[12]"
)


def find_separator(text: str, *, any_tab: bool = False) -> str:
    """With `any_tab`, which is SIF's rule, one tab anywhere makes tabs the separator."""
    if any_tab and re.search(r"\S *\t+ *\S", text):
        return "\t"
    lines = [
        re.sub(r'"[^"]*"', "x", line)
        for line in text.split("\n", JUDGED_LINES)[:JUDGED_LINES]
        if line.strip() and not line.lstrip('"').startswith(COMMENT_MARKS)
    ]
    # A gene that stands alone, with no term or partner, says nothing against tabs.
    several = [line.strip() for line in lines if re.search(r"\S[\s;,|]+\S", line)]
    if several and 2 * sum("\t" in line for line in several) >= len(several):
        return "\t"
    for separator in ";,|":
        # More than half the lines must have it, as a title or a cell may hold a comma.
        if 2 * sum(separator in line.strip() for line in lines) > len(lines):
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
    """A header has two usual column names, or one in each of half its cells, as in 'Bait gene'."""
    if any(re.fullmatch(r"\w+:\d+", cell) for cell in row.cells):
        return False
    if sum(map(is_header_word, row.cells)) >= 2:
        return True
    phrases = [re.findall(r"[a-z0-9]+", cell.lower()) for cell in row.cells]
    usual = sum(len(words) <= 5 and any(map(_HEADER_WORD.fullmatch, words)) for words in phrases)
    return usual >= max(2, row.width / 2) and not any(map(str.isdigit, row.cells))


def heads_numbers_or_ids(row: Row, below: list[Row]) -> bool:
    """Tell a header of unusual words, such as 'a b', by a column of numbers or IDs under it."""
    if row.width < 2 or len(below) < 2:
        return False
    columns = [
        [other.cells[at] for other in below if at < len(other.cells)]
        for at in range(min(len(row.cells), 60))
    ]
    filled = [[cell for cell in cells if cell not in NO_GENE] for cells in columns]
    are_values = [len(own) > 1 and all(map(_NO_TITLE.fullmatch, own)) for own in filled]
    if row.cells[-2:] == ["0", "1"] and row.width == 2:  # pandas numbers its columns.
        return not any(cell.isdigit() for cells in filled[-2:] for cell in cells)
    has_values = any(_NO_TITLE.fullmatch(cell) or "GO:" in cell for cell in row.cells)
    titled = (cell not in NO_GENE for cell in row.cells)
    return not has_values and any(map(all, zip(are_values, titled, strict=False)))


def is_like(row: Row, below: list[Row]) -> bool:
    """Tell whether a row's first two cells are like those below: the same, or of one pattern."""

    def pattern(cell: str) -> str:
        return re.sub(r"\d+", "0", re.sub(r"[A-Za-z]+", "a", cell.strip(",;")))

    seen = {cell for other in below for cell in other.cells}
    return all(
        cell in seen
        or (
            "0" in pattern(cell)
            and 2 * sum(pattern(cell) in map(pattern, other.cells[at : at + 1]) for other in below)
            > sum(len(other.cells) > at for other in below)
        )
        for at, cell in enumerate(row.cells[:2])
        if cell
    )
