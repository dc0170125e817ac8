"""Networks as Cytoscape and graph libraries save them: SIF and GraphML."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError, iterparse

import pandas as pd

from bioaxes.data.files import open_bytes
from bioaxes.data.networks import weights
from bioaxes.data.networks.interactions import MAX_ROWS, Interactions, physical_only
from bioaxes.data.numbers import Numbers
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.data.tables import Table, stack
from bioaxes.errors import InputError

_NAME_ATTRIBUTES = "name", "shared name", "canonicalname", "label"
_NUMBER_TYPES = "int", "long", "float", "double"
_KIND_ATTRIBUTES = "interaction", "shared interaction"


def read_sif(table: Table, settings: ReadSettings) -> Interactions:
    """Read lines of a gene, a kind of interaction and one or more partners."""
    table.report.format = "SIF"

    def frames() -> Iterator[pd.DataFrame]:
        for block in table.blocks():
            rows = block.frame({"a": 0, "kind": 1})
            partners = block.from_column(2)
            alone = ~rows.index.isin(partners.index)
            table.require(rows[alone], "kind", "", "gene, interaction type and partner")
            rows = table.report.without(rows, alone, "a gene with no partner", "a")
            table.report.rows += len(partners) - len(rows)
            yield physical_only(
                rows.loc[partners.index].assign(b=partners.array), settings, table.report
            )

    return Interactions(stack(frames(), table, limit=MAX_ROWS))


def read_graphml(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    """Stream a GraphML file. A node goes by its name or label, or else by its ID.

    NetworkX's reader is not used: it holds the whole document, and refuses Cytoscape 2's files.
    """
    report.format = "GraphML"
    attribute_of: dict[str, str] = {}
    name_of: dict[str, str] = {}
    numeric: dict[str, str] = {}
    weight_name = ""
    edges = []
    with open_bytes(path) as file:
        try:
            for _, element in iterparse(file):
                tag, own = element.tag.rpartition("}")[2], element.attrib
                if tag == "key":
                    attribute_of[own.get("id", "")] = own.get("attr.name", "").lower()
                    if own.get("for") != "node" and own.get("attr.type") in _NUMBER_TYPES:
                        numeric[own.get("attr.name", "").lower()] = own.get("attr.name", "")
                    weight = weights.titled_weight(dict(enumerate(numeric)))
                    weight_name = "" if weight is None else [*numeric][weight]
                elif tag in ("node", "edge"):
                    data = {
                        attribute_of.get(d.get("key", "")): (d.text or "").strip() for d in element
                    }
                    wanted = _NAME_ATTRIBUTES if tag == "node" else _KIND_ATTRIBUTES
                    value = next((data[name] for name in wanted if data.get(name)), "")
                    if tag == "node":
                        name_of[own.get("id", "")] = value or own.get("id", "")
                    else:
                        ends = own.get("source", ""), own.get("target", "")
                        edges.append((*ends, value, data.get(weight_name, "")))
                    element.clear()
                    if len(edges) > MAX_ROWS:
                        problem = f"it has more than {MAX_ROWS:,} edges, the limit. Filter it."
                        raise InputError(path.name, problem)
        except ParseError as error:
            raise InputError(
                path.name, "this is not well-formed XML. Export it again.", line=error.position[0]
            ) from None
    report.rows = len(edges)
    alone = name_of.keys() - {node for edge in edges for node in edge[:2]}
    report.drop("a gene with no partner", len(alone), sorted(name_of[n] for n in alone), "genes")
    named = [(name_of.get(a, a), name_of.get(b, b), *rest) for a, b, *rest in edges]
    numbers = pd.RangeIndex(1, len(named) + 1, name="edge")
    rows = pd.DataFrame(named, columns=["a", "b", "kind", "cell"], index=numbers, dtype="str")
    title = numeric.pop(weight_name) if weight_name and (rows["cell"] != "").mean() >= 0.5 else ""
    if title:
        rows["weight"] = weights.weight_values(rows["cell"], Numbers(decimal_comma=False))
    weights.note_unused([*numeric.values()], report)
    return Interactions(physical_only(rows, settings, report), weight_column=title)
