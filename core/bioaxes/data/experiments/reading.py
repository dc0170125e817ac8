"""From any file, text or Python value to an experiment's conditions."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from bioaxes.data.experiments import lists, roles
from bioaxes.data.experiments.columns import Columns
from bioaxes.data.experiments.comparisons import Choice
from bioaxes.data.experiments.condition import Experiment, Given, refuse_many
from bioaxes.data.experiments.results import read_results
from bioaxes.data.genes import GeneIndex
from bioaxes.data.report import FileReport
from bioaxes.data.spreadsheets import SPREADSHEETS, sheet_names
from bioaxes.data.tables import Table
from bioaxes.errors import InputError, SettingError

Source: TypeAlias = Path | str | pd.DataFrame | Mapping[str, Any] | Iterable[Any]
"""A file, a text, a data frame, genes one by one, values by gene, or several of these."""

PASTED = "Pasted genes.txt"


def read_experiment(
    source: Source, index: GeneIndex, choice: Choice, role: str = "genes"
) -> Experiment:
    """Read the conditions, each under a name of its own."""
    found = _read(source, index, choice, role)
    refuse_many(len(found.conditions), "The experiment")
    if not found.conditions:
        raise SettingError("There is no condition to test. Give some genes.", field=role)
    seen: Counter[str] = Counter()
    conditions = []
    for given in found.conditions:
        name = given.name or ("ranking" if given.listed is None else "list")
        seen[name] += 1
        conditions.append(replace(given, name=name + f" ({seen[name]})" * (seen[name] > 1)))
    return replace(found, conditions=conditions)


def is_table(text: str) -> bool:
    """Tell whether a pasted text has rows and columns, which only the reader of files keeps."""
    return bool(re.search(r"\S[\t ,;]+\S.*\n", text[:100_000]))


def as_values(source: Source) -> "pd.Series[Any] | None":
    """Return the source as values by gene, if that is what it is."""
    if isinstance(source, Mapping) and source and all(isinstance(v, Real) for v in source.values()):
        return pd.Series(source)
    if isinstance(source, pd.Series) and pd.api.types.is_numeric_dtype(source):
        is_of_ids = pd.api.types.is_integer_dtype(source) and source.index.dtype.kind == "i"
        return None if is_of_ids else source
    return None


def _read(source: Source, index: GeneIndex, choice: Choice, role: str) -> Experiment:
    report = FileReport(role=role, file="The list")
    if (values := as_values(source)) is not None:
        source = pd.DataFrame(
            {"gene": values.index, str(values.name or "value"): values.to_numpy()}
        )
        choice = choice._replace(rank=True)
    if isinstance(source, pd.DataFrame):
        report.file, report.rows = "The table", len(source)
        return _of_columns(Columns.of_frame(source), index, choice, report)
    if isinstance(source, Mapping):
        refuse_many(len(source), "The experiment")
        return _joined([(str(k), _read(own, index, choice, role)) for k, own in source.items()])
    if isinstance(source, Path):
        return _of_file(source, index, choice, role)
    if isinstance(source, str) and is_table(source):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, PASTED)).write_text(source, "utf-8", "replace")
            return _of_file(path, index, choice, role)
    if not isinstance(source, str):
        source = list(source)
        if source and all(isinstance(own, Path) for own in source):
            return _joined([(stem(own), _of_file(own, index, choice, role)) for own in source])
    return _plain(lists.one_list(source, index, report), choice, report, [])


def stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _joined(parts: list[tuple[str, Experiment]]) -> Experiment:
    if len(parts) == 1 and len(parts[0][1].conditions) > 1:
        return parts[0][1]
    conditions = [
        replace(given, name=f"{name}: {given.name}" if len(part.conditions) > 1 else name)
        for name, part in parts
        for given in part.conditions
    ]
    titles = Counter(title for _, part in parts for title in dict.fromkeys(part.columns))
    shared = [title for title, count in titles.items() if count == len(parts)]
    return Experiment(conditions, [report for _, part in parts for report in part.reports], shared)


def _of_file(path: Path, index: GeneIndex, choice: Choice, role: str) -> Experiment:
    names = sheet_names(path) if path.suffix.lower() in SPREADSHEETS else []
    refuse_many(len(names), path.name)
    tables = {name: table for name in names if (table := _sheet_of_genes(path, name, index, role))}
    if not tables:
        return _of_table(Table(path, FileReport(role=role, file=path.name)), index, choice)
    parts = [(name, _of_table(table, index, choice)) for name, table in tables.items()]
    found = _joined(parts) if len(parts) > 1 else parts[0][1]
    others = [name for name in names if name not in tables]
    found.reports[0].drop("without genes", len(others), others, "sheets")
    return found


def _sheet_of_genes(path: Path, name: str, index: GeneIndex, role: str) -> Table | None:
    try:
        table = Table(path, FileReport(role=role, file=f"{path.name}, sheet {name}"), name)
    except InputError:  # It is empty.
        return None
    columns = Columns.of_table(table, index)
    genes = roles.gene_column(columns, index)
    return (
        table
        if genes is not None and roles.gene_share(columns.samples[genes], index) > 0.3
        else None
    )


def _of_table(table: Table, index: GeneIndex, choice: Choice) -> Experiment:
    if lists.is_gmt(table, index):
        return Experiment(lists.gmt_lists(table, index), [table.report])
    choice = choice._replace(rank=choice.rank or ".rnk" in table.suffixes)
    return _of_columns(Columns.of_table(table, index), index, choice, table.report)


def _of_columns(
    columns: Columns, index: GeneIndex, choice: Choice, report: FileReport
) -> Experiment:
    unread, genes = report.model_copy(deep=True), roles.gene_column(columns, index)
    if not choice.rank and (several := lists.column_lists(columns, index, report)):
        return Experiment(several, [report])
    titles = [columns.title(at) for at in columns.numeric if at != genes and columns.titles[at]]
    titles = (
        titles
        if any(columns.titles)
        else [columns.title(at) for at in columns.numeric if at != genes]
    )
    if genes is not None and (found := read_results(columns, genes, choice, report)):
        return Experiment(found, [report], titles)
    if isinstance(columns.source, Table):
        columns.source.report = unread
        return _plain(lists.one_list(columns.source, index, unread), choice, unread, titles)
    cells = [] if genes is None else columns.text(genes).tolist()
    return _plain(lists.one_list(cells, index, unread), choice, unread, titles)


def _plain(given: Given, choice: Choice, report: FileReport, titles: list[str]) -> Experiment:
    if choice.column or choice.cutoff is not None:
        raise SettingError(
            f"{report.file} has no column that is plainly the one to rank or cut by. Leave out "
            f"--column and --cutoff{', or give both' * bool(titles)}.",
            field="column",
        )
    return Experiment([given], [report], titles)
