"""Telling which parts of a text or a table are names of genes."""

import re
from collections.abc import Callable
from itertools import pairwise, zip_longest

from bioaxes.data.dialect import is_header_word
from bioaxes.data.genes import BY_SYNONYM, IN_OTHER_CASE, NO_GENE, UNKNOWN, GeneIndex
from bioaxes.data.numbers import NUMBER
from bioaxes.data.report import FileReport
from bioaxes.data.table_rows import plain

_FEWEST_TABLE_ROWS = 5
_NUMBER = re.compile(rf"\s*{NUMBER}%?\s*")
_NUMBERS = re.compile(rf"{_NUMBER.pattern}|[-+]?\d[\d\s.,;|-]*")
"""One number or several, as in SAINT's counts 4|5|3."""
_GENE_TITLE = re.compile(
    r".*(symbol|entrez|ensembl|uniprot|accession).*|(prey|target|hit|external|official)?"
    r"(gene|protein|orf|locus)s?(names?|ids?)?|ids?"
)
_PIECE = re.compile(r"\d+(?:/\d+)+|[^'()\[\]{}]+")
_PUNCTUATION = ".:!?*•‘’“”"
_JOINING_WORDS = {"and", "or", "the", "of", "in", "with", "to", "is", "are", "were"}


def names_in(text: str, index: GeneIndex) -> list[str]:
    """Return the names in a cell or a line of text, which may be a list as R or Python print it."""
    text = re.sub(r"\b(?:sp|tr)\|(\w+)[\w-]*\|\w+", r"\1", text.strip())
    if not re.search(r"\W", text) or (len(text) < 100 and _is_known(text, index)):
        return [text]
    text = re.sub(r"(?<!\S)\[\d+\](?!\S)", "", text)
    # A word keeps what may belong to it, as in TP53|7157 and TP53 (7157).
    words = re.findall(r"""[^\s,;"]+(?: \([\w.]+\))?""", re.sub(r"(?<!\S)\d+[.)](?= \D)", "", text))
    return [name for word in words for name in _names_in_word(word, index)]


def _names_in_word(word: str, index: GeneIndex) -> list[str]:
    """Take a word apart only while it is no gene: fly's Su(H) is one, and so is the date 9/2/24."""
    if word in NO_GENE or _is_known(word, index) or _NUMBER.fullmatch(word):
        return [word]
    for pieces in (
        [word.strip(_PUNCTUATION)],
        word.replace("|", " ").split(),
        _PIECE.findall(word),
        _family(word),
    ):
        if pieces != [word]:
            return [name for piece in pieces if piece for name in _names_in_word(piece, index)]
    return [word]


def _family(word: str) -> list[str]:
    """Spell out BRCA1/2 and CDKN2A/B, and split TP53/MDM2."""
    if not re.search("[A-Za-z]", word):
        return [word]
    first, *others = word.split("/")
    names = [first]
    for other in others:
        ending = r"\d{1,4}[A-Za-z]?$" if re.fullmatch(r"\d\d?[A-Za-z]?", other) else r"[A-Za-z]$"
        is_short = re.fullmatch(r"\d\d?[A-Za-z]?|[A-Za-z]", other) and re.search(ending, first)
        names.append(re.sub(ending, other, first) if is_short else other)
    return names


def without_stray_words(names: list[str], index: GeneIndex, report: FileReport) -> list[str]:
    """Judge a list as a whole, and drop the numbers and plain words that stand between its genes.

    Alone, each could pass for a gene: 2 is the Entrez ID of A2M, and 'was' is WAS in lower case.
    """
    is_prose = not _JOINING_WORDS.isdisjoint(names) and any(map(index.is_official, names))
    if is_prose:
        words = dict.fromkeys(n for n in names if n.isalpha() and _is_plain_word(n, index))
        report.drop("a word between the genes", sum(n in words for n in names), words, "names")
        names = [name for name in names if name not in words]
    numbers = [name for name in names if _NUMBER.fullmatch(name)]
    named = [at for at, name in enumerate(names) if not _NUMBER.fullmatch(name)]
    if not numbers or not any(_is_known(names[at], index) for at in named):
        return names
    step = len(names) / len(named)
    take_turns = len(named) > 1 and all(b - a == step for a, b in pairwise(named))
    ids = [respelled(number) for number in numbers]
    all_fit = all(len(number) > 2 and _is_known(number, index) for number in ids)
    are_most = len(numbers) > 2 * len(named) and all(map(str.isdigit, ids))
    if not take_turns and (are_most or (all_fit and not is_prose)):
        report.note("taken for Entrez IDs, in a list that also has names", len(ids), ids)
        return names
    report.drop("a number between the genes, not an Entrez ID", len(numbers), numbers, "names")
    return [names[at] for at in named]


def _is_plain_word(word: str, index: GeneIndex) -> bool:
    if word.islower():
        return not index.is_official(word)
    return word.istitle() and not _is_current(word, index)


def respelled(name: str) -> str:
    """Undo a number format."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", name)


def _is_known(name: str, index: GeneIndex) -> bool:
    return index.find(name)[0] != UNKNOWN


def _is_current(name: str, index: GeneIndex) -> bool:
    """Tell whether a name is an ID or a current symbol: 'in' and 'up' are old synonyms."""
    number, how = index.find(name)
    is_symbol = number >= 0 and index.genes[number].symbol.lower() == name.lower()
    return is_symbol or (number >= 0 and how not in (BY_SYNONYM, IN_OTHER_CASE))


def _known_share(names: list[str], index: GeneIndex) -> float:
    return sum(_is_known(respelled(name), index) for name in names) / max(len(names), 1)


def is_heading(row: list[str], below: list[str], index: GeneIndex) -> bool:
    words = [word for word in " ".join(row).split() if not _NUMBER.fullmatch(word)]
    if len(row) > 1 and any(
        _NUMBER.fullmatch(under) and not _NUMBER.fullmatch(cell) and not index.is_official(cell)
        for cell, under in zip(row, below, strict=False)
    ):
        return not any(map(_NUMBER.fullmatch, row)) or row[0] == ""
    is_phrase = len(words) > 1 and sum(map(str.islower, words)) >= len(words) / 3
    is_data = len(row) == len(below) > 1 and _NUMBER.fullmatch(row[-1])
    if is_phrase and not is_data and _share(lambda word: _is_current(word, index), words) < 0.5:
        return True
    return any(map(is_header_word, words)) and not any(map(index.is_official, words))


def other_columns(header: list[str], rows: list[list[str]], index: GeneIndex) -> dict[int, str]:
    """Return the columns of a table that hold no genes, each with its first cell."""
    across = enumerate(zip_longest(*rows, fillvalue=""))
    filled = {at: [cell.strip() for cell in cells if cell.strip()] for at, cells in across}
    columns = {at: cells for at, cells in filled.items() if cells}
    if len(rows) < 2 or len(columns) < 2:
        return {}
    numbers = [at for at, cells in columns.items() if _share(_NUMBERS.fullmatch, cells) > 0.5]
    known = {
        at: _known_share([name for cell in cells for name in names_in(cell, index)], index)
        for at, cells in columns.items()
    }
    # R writes row names without a column name.
    titles = dict(enumerate(map(plain, header), int(len(header) == len(rows[0]) - 1 > 1)))
    if named := [at for at in columns if _GENE_TITLE.fullmatch(titles.get(at, "")) and known[at]]:
        best = max(named, key=lambda at: round(known[at], 1))
        return {at: cells[0] for at, cells in columns.items() if at != best}
    kept = [at for at in columns if at not in numbers]
    if len(rows) >= _FEWEST_TABLE_ROWS or numbers:
        # A column of classes repeats itself, and 'yes' or 'WT' may pass for a gene.
        varied = [at for at in kept if len(set(columns[at])) > len(columns[at]) / 2]
        is_sparse = {at: len(columns[at]) <= len(rows) / 2 and not numbers for at in kept}
        kept = [at for at in varied if known[at] > 0.25 or is_sparse[at]]
    if not kept:
        # Only numbers are left. Counts and ranks look like Entrez IDs, so keep the best column,
        # unless all are known IDs: then it is one list, wrapped into rows.
        kept = [at for at in numbers if not _counts_up(columns[at])] or list(columns)
        if len(header) > 1 or len(kept) < 3 or min(known[at] for at in kept) < 0.8:
            kept = [max(kept, key=lambda at: round(known[at], 1))]
    return {at: cells[0] for at, cells in columns.items() if at not in kept}


def _share(test: Callable[[str], object], cells: list[str]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells)


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(start + row) for row in range(len(cells))] for start in (0, 1))
