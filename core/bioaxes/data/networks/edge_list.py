"""Edge lists, with or without a header or further columns."""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pyarrow as pa

from bioaxes.data.dialect import SPACES
from bioaxes.data.genes import without_stray_numbers
from bioaxes.data.networks import weights
from bioaxes.data.networks.interactions import MAX_ROWS, Interactions, one_taxon
from bioaxes.data.networks.kinds import physical_only
from bioaxes.data.numbers import Numbers, read_numbers
from bioaxes.data.settings import ReadSettings
from bioaxes.data.table_rows import Row, are_row_numbers, column_title, plain
from bioaxes.data.tables import Table, stack

MAX_COLUMNS = 60
JUDGED_ROWS = 20_000
_GENE_WORDS = ["gene", "prot", "node", "vertex", "interactor", "partner", "participant", "entity"]
_GENE_WORDS += ["symbol", "entrez", "orf"]
_NAMED_ENDS: tuple[tuple[str, str], ...] = (
    ("source", "target"),
    ("from", "to"),
    ("bait", "prey"),
    ("src", "dst"),
)
_NAMED_ENDS += ("v1", "v2"), ("x1", "x2"), ("var1", "var2")
_NAMED_ENDS += ("ligand", "receptor"), ("kinase", "substrate")
_FURTHER_COLUMNS = {
    "kind": ["experimentalsystemtype", "interactiontype", "interaction", "type", "edgetype"],
    "method": ["experimentalsystem"],
}
for _end, _side in ("a", "source"), ("b", "target"):
    _FURTHER_COLUMNS[f"kind_{_end}"] = [f"entitytype{_side}", f"type{_end}", f"{_side}type"]
    _FURTHER_COLUMNS[f"taxon_{_end}"] = [f"ncbitaxid{_side}"] + [
        f"{word}{_end}" for word in ("organismidinteractor", "organisminteractor", "taxid", "taxon")
    ]
SAINT_FDR = 0.05


def gene_columns(
    table: Table, columns: str | None, *, connected: bool = True
) -> tuple[Row | None, int, tuple[int, int]]:
    """Return a table's header, the first line of its data, and its two columns of genes.

    Only in a `connected` network must they be the two that share most names.
    """
    header, start = table.layout()
    if columns:
        header, start, (a, b) = _chosen_columns(table, columns, header, start)
        return header, start, (a, b)
    named = _named_columns(table, header)
    if header and named:
        return header, start, _with_gene_names(table, header, start, named)
    return header, start, _columns_by_content(table, header, start, connected)


def read_edge_list(table: Table, settings: ReadSettings) -> Interactions:
    chosen = settings.columns.split(",") if settings.columns else []
    header, start, (a, b) = gene_columns(table, ",".join(chosen[:2]))
    report = table.report
    report.format = f"edge list (columns {column_title(header, a)} and {column_title(header, b)})"
    columns = {"a": a, "b": b} | _further_columns(header, a, b)
    if header and not chosen and (fdr := header.find("bfdr")) is not None:
        columns["fdr"] = fdr  # SAINT lists every prey that was seen, the background too.
    weight = _weight_column(table, header, start, columns, ",".join(chosen[2:]).strip())

    def frames() -> Iterator[pd.DataFrame]:
        numbers = None
        for block in table.blocks(start):
            rows = block.frame(columns)
            rows = rows.assign(a=table.gene_cells(rows["a"]), b=table.gene_cells(rows["b"]))
            if weight is not None:
                cells = block.column(weight).str.rstrip("},")
                numbers = numbers or Numbers.of(pa.array(cells, pa.string()), table)
                rows["weight"] = weights.weight_values(cells, numbers)
            if "fdr" in rows:
                reason = f"BFDR above {SAINT_FDR} (--columns keeps them)"
                is_weak = read_numbers(rows["fdr"], table) > SAINT_FDR
                rows = report.without(rows, is_weak, reason, "a", "b", "fdr")
            yield physical_only(rows, settings, report)

    if {"taxon_a", "taxon_b"} <= columns.keys():
        pairs, taxon = one_taxon(frames(), table, settings.taxon)
    else:
        pairs, taxon = stack(frames(), table, limit=MAX_ROWS), None
    pairs = without_stray_numbers(pairs, ["a", "b"], report)
    title = "" if weight is None else column_title(header, weight)
    return Interactions(pairs, taxon, weight_column=title)


def _further_columns(header: Row | None, a: int, b: int) -> dict[str, int]:
    """Find the columns that filter rows. Without a header, a kind stands between the genes."""
    if header is None:
        return {"kind": min(a, b) + 1} if abs(a - b) == 2 else {}
    found = {name: header.find(*titles) for name, titles in _FURTHER_COLUMNS.items()}
    return {name: at for name, at in found.items() if at is not None and at not in (a, b)}


def _weight_column(
    table: Table, header: Row | None, start: int, taken: dict[str, int], choice: str
) -> int | None:
    """Find the column of weights, and name the columns that stay unused in the report."""
    sample = table.sample(start)
    numeric, texts = {}, []
    for at in sorted({*range(min(sample.widths.max(initial=0), MAX_COLUMNS))} - {*taken.values()}):
        cells = sample.column(at).iloc[:JUDGED_ROWS].str.rstrip("},")
        values = weights.weight_values(cells.str.replace(",", "."), Numbers())
        if np.isfinite(values).any():
            numeric[at] = values
        elif (cells != "").any():
            texts.append(column_title(header, at))
    titles = {at: column_title(header, at) for at in numeric}
    filled = {at: titles[at] for at in weights.mostly_filled(numeric)}
    if plain(choice) == "none":
        weight = None
    elif choice:
        named = (at for at in titles if plain(choice) in (plain(titles[at]), str(at + 1)))
        if (weight := next(named, None)) is None:
            raise table.error(
                f"it has no column of numbers '{choice}'. End --columns with one of: "
                f"{', '.join([*titles.values(), 'none'])}.",
                field="columns",
            )
    elif header:
        weight = weights.titled_weight(filled)
    elif (sample.column(2) == "{'weight':").all() and 3 in filled:  # As NetworkX writes them.
        weight = 3
    else:
        # Among several columns of numbers, only its negative values tell a correlation.
        is_third = sorted(taken.values()) == [0, 1] and 2 in filled
        is_third = is_third and (len(filled) == 1 or -1 <= np.nanmin(numeric[2]) < 0)
        weight = 2 if is_third and weights.could_only_be_weights(numeric[2]) else None
    unused = [title for at, title in titles.items() if at != weight]
    reason = f"{weights.UNUSED} (--columns a,b,weight chooses one)"
    table.report.note(reason, len(unused), unused, "columns")
    table.report.unused_columns(texts)
    return weight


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
    pairs = [(a, b) for a, b in permutations(range(len(names)), 2) if _are_ends(names[a], names[b])]
    if len(pairs) > 1:
        raise _ambiguous(table, header, pairs)
    return pairs[0] if pairs else None


def _with_gene_names(
    table: Table, header: Row, start: int, ends: tuple[int, int]
) -> tuple[int, int]:
    """Prefer SAINT's PreyGene to its Prey, whose kind of ID is not that of the Bait."""
    sample = table.sample(start)

    def named(end: int) -> int:
        title = plain(header.cells[end])
        found = header.find(
            *(title + word for word in ("gene", "genename", "symbol", "genesymbol"))
        )
        return end if found is None else found

    def shared(a: int, b: int) -> int:
        return len({*sample.column(a).tolist()} & {*sample.column(b).tolist()})

    a, b = named(ends[0]), named(ends[1])
    if (a, b) == ends or (a != ends[0] and b != ends[1]):
        return ends
    return (a, b) if shared(a, b) >= shared(*ends) else ends


def _are_ends(first: str, second: str) -> bool:
    for one, other in _NAMED_ENDS:
        rest = first.removeprefix(one)
        if rest != first and second == other + rest and rest in ("", "id", "name", *_GENE_WORDS):
            return True
    differences = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    twins = len(first) == len(second) and differences in ([("a", "b")], [("1", "2")])
    return twins and any(word in first for word in _GENE_WORDS) and "type" not in first


def _columns_by_content(
    table: Table, header: Row | None, start: int, connected: bool
) -> tuple[int, int]:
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
    if len(cells) > 2 and (numbers := [n for n in best if filled[n].str.isdigit().all()]):
        # Two columns of counts share values, as two of Entrez IDs do. So if a column of text has
        # more distinct values than they have, it might hold the genes instead.
        texts = [n for n in cells if n not in best and cells[n].str.contains("[A-Za-z]").all()]
        richest = max(len(values[n]) for n in numbers)
        if len(numbers) == 1 or any(cells[n].nunique() > richest for n in texts):
            rivals = [
                *combinations([n for n in cells if n in {*texts, *best} - {*numbers}], 2),
                *rivals,
            ] or [*rivals, *others]
    if not connected:
        names = [n for n in filled if filled[n].str.fullmatch(r"[A-Za-z][\w.-]*").mean() > 0.9]
        fewest = max(min(len(values[end]) for end in best) / 2, 2)
        varied = [n for n in names if len(values[n]) > fewest]
        rivals += [pair for pair in combinations(varied, 2) if pair not in (best, *rivals)]
    if rivals:
        raise _ambiguous(table, header, [best, *rivals])
    return best


def _could_be_genes(column: "pd.Series[str]") -> bool:
    """Rule out scores, row numbers and constants."""
    if column.str.fullmatch(r"[-+]?\d*[.,]\d*[1-9]\d*(?:[eE][-+]?\d+)?|\d+[eE]-\d+").mean() > 0.3:
        return False
    if len(column) < 3:
        return True
    return column.nunique() > 1 and not (column.iloc[0] in ("0", "1") and are_row_numbers(column))


def _ambiguous(table: Table, header: Row | None, pairs: list[tuple[int, int]]) -> Exception:
    options = " or ".join(
        f"--columns {column_title(header, a)},{column_title(header, b)}" for a, b in pairs[:3]
    )
    return table.error(
        f"more than two columns could hold the genes. Choose with {options}.",
        header.line if header else table.body[0].line,
        field="columns",
    )
