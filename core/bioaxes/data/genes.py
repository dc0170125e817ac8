"""Matching the many names of a gene: IDs, symbols, synonyms, and what spreadsheets make of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from bioaxes.arrays import Array
from bioaxes.data.report import FileReport
from bioaxes.data.spellings import (
    DATABASE_ID,
    as_dates,
    bare_forms,
    date_of_symbol,
    is_id,
    two_names,
)

NO_GENE = {"", "-", "--", "?", ".", "N/A", "n/a", "NA", "NaN", "NULL", "null", "None"}
NO_GENE |= {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}
"""Matched exactly: fly has the genes `nan` and `na`."""

UNKNOWN, AMBIGUOUS = -1, -2
OUTSIDE = -3
"""A gene of the organism that the run lacks."""
BY_SYNONYM, IN_OTHER_CASE = "by a synonym", "in another letter case"
_FROM_DATE = "from a spreadsheet's date"
_CASE_TWINS = 20
"""With more symbols that differ only in their case, as fly's dl and Dl do, case has a meaning."""


class Match(NamedTuple):
    number: int
    """A gene's, or UNKNOWN, AMBIGUOUS or OUTSIDE."""
    how: str
    """Empty if the name is exactly an ID or a current symbol."""
    doubt: int
    """Of two matches, the one with less doubt counts."""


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

    def link(self, genes: Iterable[Gene]) -> None:
        """Add a user's table of names. It may call a known gene by an older symbol, or an alias."""
        linked = []
        for gene in genes:
            number = self._same_gene(gene)
            if number is None and not gene.entrez:
                named = {self._ids.get(n, self._symbols.get(n, UNKNOWN)) for n in gene.synonyms}
                named = {self.find(gene.symbol)[0]} if gene.symbol else named - {UNKNOWN}
                number = named.pop() if len(named) == 1 else None
            if number is not None and number >= 0:
                known = self.genes[number]
                known.ids += [name for name in gene.ids if name not in self._ids]
                gene = replace(gene, symbol=known.symbol, entrez=known.entrez)
            linked.append(gene)
        self.learn(linked)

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
        """Return a gene's number, or a negative code, and how it was found if not exactly."""
        number, how, _ = self.match(name)
        if number == UNKNOWN and (pair := two_names(name)):
            return self._find_by_two(*pair)
        return number, how

    def match(self, name: str) -> Match:
        """Look up one name, in ever less exact ways."""
        forms = bare_forms(name)
        for form in forms:
            for names in self._ids, self._symbols:
                if form in names:
                    return Match(names[form], "", 0)
            # A saved run keeps its genes' other IDs among their synonyms.
            if form in self._synonyms and DATABASE_ID.fullmatch(form):
                return Match(self._synonyms[form], "", 0)
        lower = [form.lower() for form in forms]
        official, synonyms = self._any_case
        for spellings, names, how, doubt in (
            (forms if self.minds_case else [], self._synonyms, BY_SYNONYM, 1),
            (lower, official, IN_OTHER_CASE, 2),
            (forms, self._synonyms, BY_SYNONYM, 3),
            (lower, synonyms, BY_SYNONYM, 4),
        ):
            for spelling in spellings:
                if spelling in names:
                    return Match(names[spelling], how, doubt)
        if name.upper().startswith("MT-"):  # NCBI calls MT-CO1 COX1.
            short = re.sub(r"^CO(?=\d)", "COX", name[3:].upper()).replace("CYB", "CYTB")
            if short in self._symbols:
                return Match(self._symbols[short], BY_SYNONYM, 5)
        for doubt, dated in enumerate(self._dates if (dates := as_dates(name)) else (), 6):
            if found := {dated[date] for date in dates if date in dated}:
                return Match(found.pop() if len(found) == 1 else AMBIGUOUS, _FROM_DATE, doubt)
        return Match(UNKNOWN, "", 8)

    def _find_by_two(self, symbol: str, other: str) -> tuple[int, str]:
        """Find TP53|7157. An ID outlasts a symbol, but the number in 'TP53 (2)' is a count."""
        named, by_other = self.match(symbol), self.match(other)
        if named.number == by_other.number:
            return min(named, by_other, key=lambda match: match.doubt)[:2]
        if not is_id(other) or is_id(symbol):
            return UNKNOWN, ""  # Two genes, or a name that has brackets.
        could_be_count = other.isdigit() and (named.doubt == 0 or len(other) < 4)
        return (named if could_be_count or by_other.number == UNKNOWN else by_other)[:2]

    def resolve(self, names: Sequence[str], report: FileReport) -> Array:
        """Return the gene number of each distinct name, and report the inexact matches."""
        numbers, inexact = [], defaultdict(list)
        for name in names:
            number, how = self.find(name)
            numbers.append(number)
            if number == AMBIGUOUS:
                inexact["matched to no gene, as several fit"].append(name)
            elif how and number >= 0:
                inexact[f"matched {how}"].append(f"{name} → {self.genes[number].symbol or name}")
            elif number == UNKNOWN and as_dates(name):
                inexact["turned into a date by a spreadsheet, and fitting no gene"].append(name)
        for reason, examples in inexact.items():
            report.note(reason, len(examples), examples)
        return np.array(numbers, int)

    def _forget_derived(self) -> None:
        for derived in "_any_case", "minds_case", "_dates":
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
    def minds_case(self) -> bool:
        return len(self._symbols) - len({symbol.lower() for symbol in self._symbols}) > _CASE_TWINS

    @cached_property
    def _dates(self) -> list[dict[str, int]]:
        """The genes that a spreadsheet would turn into each 'month/day'."""
        return [
            _unique((date, n) for name, n in names.items() if (date := date_of_symbol(name)))
            for names in self._any_case
        ]


def without_stray_numbers(
    rows: pd.DataFrame, columns: list[str], report: FileReport
) -> pd.DataFrame:
    """Drop the rows with a small number in columns that otherwise hold names.

    It is a count, or a date as a spreadsheet stores it. The Entrez IDs that stand in for a missing
    symbol are those of recent genes, and longer.
    """
    if not 0 < np.mean([rows[column].str.isdigit().mean() for column in columns]) < 0.5:
        return rows
    names = pd.concat([rows[column].drop_duplicates() for column in columns]).drop_duplicates()
    numbers = names[names.str.isdigit()]
    strays = numbers[numbers.str.len() <= 5]
    if strays.empty or len(names) < 30 or 10 * len(numbers) > len(names):
        return rows
    reason = "a number among names of genes, not taken for an Entrez ID"
    return report.without(rows, rows[columns].isin(strays.tolist()).any(axis=1), reason, *columns)


def _unique(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, number in pairs:
        if found.setdefault(name, number) != number:
            found[name] = AMBIGUOUS
    return found
