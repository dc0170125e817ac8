"""Edge lists, with or without a header or further columns."""

from itertools import combinations

import pandas as pd

from bioaxes.data.networks.interactions import MAX_ROWS, Interactions, physical_only
from bioaxes.data.settings import ReadSettings
from bioaxes.data.tables import SPACES, Row, Table, plain, stack

MAX_COLUMNS = 60
_GENE_WORDS = "gene", "prot", "node", "vertex", "interactor", "partner", "symbol", "entrez", "orf"
_NAMED_ENDS = ("source", "target"), ("from", "to"), ("bait", "prey"), ("src", "dst")
_KIND_HEADERS = "experimentalsystemtype", "interactiontype", "interaction", "type"


def read_edge_list(table: Table, settings: ReadSettings) -> Interactions:
    header, start = table.layout()
    if settings.columns:
        header, start, (a, b) = _chosen_columns(table, settings.columns, header, start)
    else:
        a, b = _named_columns(table, header) or _columns_by_content(table, header, start)
    table.report.format = f"edge list (columns {_title(header, a)} and {_title(header, b)})"
    kind = header.find(*_KIND_HEADERS) if header else None
    columns = {"a": a, "b": b} | ({} if kind is None else {"kind": kind})

    rows = stack((block.frame(columns) for block in table.blocks(start)), table, limit=MAX_ROWS)
    rows = rows.assign(a=table.gene_cells(rows["a"]), b=table.gene_cells(rows["b"]))
    return Interactions(rows if kind is None else physical_only(rows, settings, table.report))


def _title(header: Row | None, column: int) -> str:
    named = header and column < len(header.cells) and header.cells[column]
    return named or str(column + 1)


def _chosen_columns(
    table: Table, choice: str, header: Row | None, start: int
) -> tuple[Row | None, int, list[int]]:
    names = [name.strip() for name in choice.split(",")]
    first = header or table.body[0]
    if len(set(names)) == len(names) == 2:
        if all(name.isdecimal() and 0 < int(name) <= len(first.cells) for name in names):
            return header, start, [int(name) - 1 for name in names]
        if named := table.header_with(*map(plain, names)):
            return named, named.line + 1, [named.find(plain(name)) or 0 for name in names]
    raise table.error(
        f"it has no two columns '{choice}'. Its first row is: {', '.join(first.cells[:8])}. "
        "Give --columns two of these names, or their numbers.",
        first.line,
        field="columns",
    )


def _named_columns(table: Table, header: Row | None) -> tuple[int, int] | None:
    """Find the two columns that a header names as the ends of an edge."""
    if header is None:
        return None
    names = [plain(cell) for cell in header.cells[:MAX_COLUMNS]]
    pairs = [(a, b) for a, b in combinations(range(len(names)), 2) if _are_ends(names[a], names[b])]
    if len(pairs) > 1:
        raise _ambiguous(table, header, pairs)
    return pairs[0] if pairs else None


def _are_ends(first: str, second: str) -> bool:
    if (first, second) in _NAMED_ENDS:
        return True
    differences = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    twins = len(first) == len(second) and differences in ([("a", "b")], [("1", "2")])
    return twins and any(word in first for word in _GENE_WORDS) and "type" not in first


def _columns_by_content(table: Table, header: Row | None, start: int) -> tuple[int, int]:
    """Find the two columns that hold the same genes."""
    sample = table.sample(start)
    if not len(sample.lines):
        raise table.error("it has a header but no data rows. Check that the right file was saved.")
    cells = {n: sample.column(n) for n in range(min(sample.widths.max(), MAX_COLUMNS))}
    filled = {n: column for n, column in cells.items() if (column != "").mean() > 0.5}
    if len(filled) > 2:
        filled = {n: column for n, column in filled.items() if _could_be_genes(column)}
    if len(filled) < 2:
        first = int(sample.lines[0])
        split = "spaces" if table.separator == SPACES else repr(table.separator)
        raise table.error(
            f"split at {split}, it does not have two columns of genes. Give two genes on each "
            "line, separated by a tab or a comma.",
            first,
        )
    values = {n: set(column.str.lower().tolist()) for n, column in filled.items()}
    shared = {(a, b): len(values[a] & values[b]) for a, b in combinations(values, 2)}
    best, *others = sorted(shared, key=lambda pair: -shared[pair])
    rivals = [pair for pair in others if 3 * shared[pair] >= shared[best]]
    if rivals:
        raise _ambiguous(table, header, [best, *rivals])
    return best


def _could_be_genes(column: "pd.Series[str]") -> bool:
    """Rule out scores, row numbers and constants."""
    if column.str.fullmatch(r"[-+]?\d*[.,]\d*[1-9]\d*(?:[eE][-+]?\d+)?|\d+[eE]-\d+").mean() > 0.3:
        return False
    if len(column) < 3:
        return True
    counts_rows = (
        column.str.fullmatch(r"\d{1,9}").all() and (column.astype(int).diff()[1:] == 1).all()
    )
    return bool(column.nunique() > 1 and not (counts_rows and column.iloc[0] in ("0", "1")))


def _ambiguous(table: Table, header: Row | None, pairs: list[tuple[int, int]]) -> Exception:
    options = " or ".join(
        f"--columns {_title(header, a)},{_title(header, b)}" for a, b in pairs[:3]
    )
    return table.error(
        f"more than two columns could hold the genes. Choose with {options}.",
        header.line if header else table.body[0].line,
        field="columns",
    )
