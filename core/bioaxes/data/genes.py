"""Matching the many names of a gene: IDs, symbols, synonyms, and what spreadsheets make of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bioaxes.arrays import Array
from bioaxes.data.report import FileReport

NO_GENE = {"", "-", "--", "?", ".", "N/A", "n/a", "NA", "NaN", "NULL", "null", "None"}
NO_GENE |= {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}
"""Matched exactly: fly has the genes `nan` and `na`."""

AMBIGUOUS = -2
UNKNOWN = -1
BY_SYNONYM, IN_OTHER_CASE = "by a synonym", "in another letter case"

_MONTHS = "january february march april may june july august september october november december"
_RENAMED_STEMS = {"septin": 9, "marchf": 3, "mtarc": 3, "delec": 12}
"""Families that were renamed because spreadsheets kept turning them into dates."""
_MONTH_OF = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in range(3, len(name) + 1)
} | _RENAMED_STEMS
DATE_LIKE = f"(?:{'|'.join(sorted(_MONTH_OF.keys() - _RENAMED_STEMS))})-?[0-9]{{1,4}}"
"""Symbols that a spreadsheet turns into dates, in any letter case."""
_DECORATIONS = (
    re.compile(r"^'(.+)$"),  # the apostrophe that protects such a symbol
    re.compile(r"^(?:\d+\.|[A-Za-z][\w/ ]*:)([A-Za-z].*)$"),  # 4932.YAL001C, SGD:S000000001
    re.compile(r"(?i)^(?:entrez|ncbi|gene)[\w/ ]*:(\d+)$"),  # but HGNC:11998 is no Entrez ID
    re.compile(r"^(ENS[A-Z]*\d+|[NX][MP]_\d+|SP[A-Z0-9]+\.\d+c?|AT\dG\d+)\.\d+$"),  # versions
    re.compile(r"^([A-Z]\d[A-Z0-9]{3}\d(?:[A-Z0-9]{4})?)-(?:\d+|PRO_\d+)$"),  # UniProt isoforms
)


@dataclass(slots=True)
class Gene:
    symbol: str = ""
    entrez: str = ""
    name: str = ""
    ids: list[str] = field(default_factory=list)
    """Other database IDs and systematic names."""
    synonyms: list[str] = field(default_factory=list)


class GeneIndex:
    """One organism's genes, found by any of their names."""

    def __init__(self, genes: Iterable[Gene] = ()) -> None:
        self.genes: list[Gene] = []
        self._ids: dict[str, int] = {}
        self._symbols: dict[str, int] = {}
        self._synonyms: dict[str, int] = {}
        for gene in genes:
            self._enter(gene, len(self.genes))
            self.genes.append(gene)

    def learn(self, genes: Iterable[Gene]) -> None:
        """Add the genes that a network or GAF describes, joining those already known."""
        for gene in genes:
            number = self._same_gene(gene)
            if number is None:
                self._enter(gene, len(self.genes))
                self.genes.append(gene)
                continue
            known = self.genes[number]
            known.symbol, known.name = known.symbol or gene.symbol, known.name or gene.name
            known.entrez = known.entrez or gene.entrez
            self._enter(gene, number, keep_known=True)
        self._forget_derived()

    def add_unknown(self, names: Sequence[str]) -> range:
        """Make each name a gene of its own, and return their numbers."""
        numbers = range(len(self.genes), len(self.genes) + len(names))
        self.genes += [Gene() for _ in names]
        self._ids.update(zip(names, numbers, strict=True))
        self._forget_derived()
        return numbers

    def is_official(self, name: str) -> bool:
        return name in self._ids or name in self._symbols

    def knows_exactly(self, name: str) -> bool:
        return self.is_official(name) or name in self._synonyms

    def find(self, name: str) -> tuple[int, str]:
        """Return a gene's number, UNKNOWN or AMBIGUOUS, and how it was found if not exactly."""
        forms = [name]
        for decoration in _DECORATIONS:
            if match := decoration.match(forms[-1]):
                forms.append(match[1])
        for form in forms:
            for names, how in (
                (self._ids, ""),
                (self._symbols, ""),
                (self._synonyms, BY_SYNONYM),
            ):
                if form in names:
                    return names[form], how
        for form in forms:
            for names in self._any_case:
                if form.lower() in names:
                    return names[form.lower()], IN_OTHER_CASE
        if name.upper().startswith("MT-"):  # NCBI calls MT-CO1 COX1.
            short = re.sub(r"^CO(?=\d)", "COX", name[3:].upper()).replace("CYB", "CYTB")
            if short in self._symbols:
                return self._symbols[short], BY_SYNONYM
        for dated in self._dates if (dates := _as_dates(name)) else ():
            if found := {dated[date] for date in dates if date in dated}:
                return found.pop() if len(found) == 1 else AMBIGUOUS, "from a spreadsheet's date"
        return UNKNOWN, ""

    def resolve(self, names: Sequence[str], report: FileReport) -> Array:
        """Return the gene number of each distinct name, and report the inexact matches."""
        numbers, inexact = [], defaultdict(list)
        for name in names:
            number, how = self.find(name)
            numbers.append(number)
            if number == AMBIGUOUS:
                inexact["matched to no gene, as several fit"].append(name)
            elif how:
                inexact[f"matched {how}"].append(f"{name} → {self.genes[number].symbol or name}")
            elif number == UNKNOWN and _as_dates(name):
                inexact["turned into a date by a spreadsheet, and fitting no gene"].append(name)
        for reason, examples in inexact.items():
            report.note(reason, len(examples), examples)
        return np.array(numbers, int)

    def _forget_derived(self) -> None:
        for derived in "_any_case", "_dates":
            self.__dict__.pop(derived, None)

    def _same_gene(self, gene: Gene) -> int | None:
        candidates = [self._ids.get(name, UNKNOWN) for name in (gene.entrez, *gene.ids)]
        candidates.append(self._symbols.get(gene.symbol, UNKNOWN))
        candidates.append(self._ids.get(gene.symbol, UNKNOWN))
        for number in candidates:
            if number >= 0 and len({gene.entrez, self.genes[number].entrez} - {""}) < 2:
                return number
        return None

    def _enter(self, gene: Gene, number: int, *, keep_known: bool = False) -> None:
        for index, names in (
            (self._ids, (gene.entrez, *gene.ids)),
            (self._symbols, (gene.symbol,)),
            (self._synonyms, gene.synonyms),
        ):
            for name in names:
                if name and index.setdefault(name, number) != number and not keep_known:
                    index[name] = AMBIGUOUS

    @cached_property
    def _any_case(self) -> list[dict[str, int]]:
        tiers = [*self._ids.items(), *self._symbols.items()], self._synonyms.items()
        return [_unique((name.lower(), number) for name, number in tier) for tier in tiers]

    @cached_property
    def _dates(self) -> list[dict[str, int]]:
        """The genes that a spreadsheet would turn into each 'month/day'."""
        return [
            _unique(
                (f"{_MONTH_OF[match[1]]}/{int(match[2])}", number)
                for name, number in names.items()
                if (match := re.fullmatch(r"([a-z]+)-?(\d\d?)", name)) and match[1] in _MONTH_OF
            )
            for names in self._any_case
        ]


def _unique(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, number in pairs:
        if found.setdefault(name, number) != number:
            found[name] = AMBIGUOUS
    return found


def _as_dates(text: str) -> list[str]:
    """Return each 'month/day' that a text could spell: 2-Sep, Sep-02, 2024-09-02, 9/2/24."""
    parts = re.split(r"[-/. ]+", text.lower().removesuffix(" 00:00:00"))
    numbers = [int(part) for part in parts if part.isdecimal() and len(part) <= 4]
    months = [_MONTH_OF[part] for part in parts if part in _MONTH_OF]
    if len(months) == 1 and len(parts) in (2, 3) and len(numbers) == len(parts) - 1:
        pairs = [(months[0], numbers[0])]
    elif len(numbers) == len(parts) == 3:
        first, second, third = numbers
        pairs = [(second, third)] if first > 31 else [(first, second), (second, first)]
    else:
        return []
    return [f"{month}/{day}" for month, day in pairs if 1 <= month <= 12]
