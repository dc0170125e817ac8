"""Networks as Cytoscape, NDEx and graph libraries save them: GraphML, XGMML, CX and CX2."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError, iterparse

import numpy as np
import pandas as pd

from bioaxes.data.files import open_bytes
from bioaxes.data.networks import weights
from bioaxes.data.networks.interactions import MAX_ROWS, Interactions
from bioaxes.data.networks.kinds import physical_only
from bioaxes.data.numbers import Numbers
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.errors import InputError

MAX_JSON_BYTES = 500 * 10**6
_NAMES = "stringdb::display name", "display name", "name", "shared name", "canonicalname", "label"
_EDGE_KINDS = "interaction", "shared interaction"
_NODE_KINDS = "type", "stringdb::node type", "node type"
_BOOKKEEPING = {"suid", "id", "selected"}

Attributes = dict[str, str]
"""By their name in lower case."""


@dataclass
class _Graph:
    """Nodes and edges with their attributes, whichever format they came in."""

    file: str
    nodes: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each ID's name and kind."""
    ends: list[tuple[str, str]] = field(default_factory=list)
    values: dict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """For each attribute of edges that is a kind or a number, its value by edge."""

    def add_node(self, node: str, attributes: Attributes) -> None:
        self.nodes[node] = _first(attributes, _NAMES) or node, _first(attributes, _NODE_KINDS)

    def add_edge(self, source: str, target: str, attributes: Attributes) -> None:
        for name, value in attributes.items():
            if name in _EDGE_KINDS or (value[-1:].isdigit() and name not in _BOOKKEEPING):
                self.values[name][len(self.ends)] = value
        self.ends.append((source, target))
        if len(self.ends) > MAX_ROWS:
            problem = f"it has more than {MAX_ROWS:,} edges, the limit. Filter it."
            raise InputError(self.file, problem)

    def interactions(self, settings: ReadSettings, report: FileReport) -> Interactions:
        report.rows = len(self.ends)
        alone = self.nodes.keys() - {node for edge in self.ends for node in edge}
        names = sorted(self.nodes[node][0] for node in alone)
        report.drop("a gene with no partner", len(alone), names, "genes")
        ends = [(*self.nodes.get(a, (a, "")), *self.nodes.get(b, (b, ""))) for a, b in self.ends]
        rows = pd.DataFrame(ends, columns=["a", "kind_a", "b", "kind_b"], dtype="str")
        cells = {
            name: pd.Series(values, dtype="str").reindex(rows.index, fill_value="")
            for name, values in self.values.items()
        }
        rows["kind"] = next((cells[name] for name in _EDGE_KINDS if name in cells), "")
        parsed = {name: weights.weight_values(own, Numbers()) for name, own in cells.items()}
        numeric = {name: own for name, own in parsed.items() if np.isfinite(own).any()}
        title = weights.titled_weight({name: name for name in weights.mostly_filled(numeric)}) or ""
        if title:
            rows["weight"] = numeric.pop(title)
        report.note(weights.UNUSED, len(numeric), numeric, "columns")
        rows.index = pd.RangeIndex(1, len(rows) + 1, name="edge")
        return Interactions(physical_only(rows, settings, report), weight_column=title)


def _first(attributes: Attributes, names: tuple[str, ...]) -> str:
    return next((attributes[name] for name in names if attributes.get(name)), "")


def read_xml(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    """Stream a GraphML or XGMML file. A node goes by its name or label, or else by its ID.

    NetworkX's reader is not used: it holds the whole document, and refuses Cytoscape 2's files.
    """
    graph = _Graph(path.name)
    titles: dict[str, str] = {}
    defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
    with open_bytes(path) as file:
        try:
            for _, element in iterparse(file):
                tag, own = element.tag.rpartition("}")[2], element.attrib
                if tag == "key":
                    title = titles[own.get("id", "")] = own.get("attr.name", "").lower()
                    if default := element.findtext("{*}default", "").strip():
                        defaults.get(own.get("for", ""), {})[title] = default
                elif tag in defaults:
                    attributes = defaults[tag] | {
                        name: own[name] for name in ("label", "weight") if name in own
                    }
                    for child in element:  # GraphML's <data key>, or XGMML's <att name value>
                        title = titles.get(child.get("key", "")) or child.get("name", "").lower()
                        attributes[title] = child.get("value", child.text or "").strip()
                    if tag == "node":
                        graph.add_node(own.get("id", ""), attributes)
                    else:
                        graph.add_edge(own.get("source", ""), own.get("target", ""), attributes)
                    element.clear()
        except ParseError as error:
            raise InputError(
                path.name, "this is not well-formed XML. Export it again.", line=error.position[0]
            ) from None
    return graph.interactions(settings, report)


def read_cx(path: Path, settings: ReadSettings, report: FileReport) -> Interactions:
    """Read CX2, or the first CX. Both are lists of aspects, each of which may come in parts."""
    with open_bytes(path) as file:
        content = file.read(MAX_JSON_BYTES + 1)
    if len(content) > MAX_JSON_BYTES:
        problem = f"it is over {MAX_JSON_BYTES // 10**6} MB, the limit for CX. Export it as SIF."
        raise InputError(path.name, problem)
    graph = _Graph(path.name)
    aspects: dict[str, list[Any]] = defaultdict(list)
    try:
        for part in json.loads(content):
            for name, elements in part.items():
                aspects[name] += elements if isinstance(elements, list) else []
        attributes = _cx2_attributes if report.format == "CX2" else _cx_attributes
        for node, own in zip(aspects["nodes"], attributes(aspects, "node"), strict=True):
            graph.add_node(str(node.get("id", node.get("@id"))), own)
        for edge, own in zip(aspects["edges"], attributes(aspects, "edge"), strict=True):
            graph.add_edge(str(edge["s"]), str(edge["t"]), own)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        problem = f"this {report.format} file is damaged or cut short. Export it again."
        raise InputError(path.name, problem) from None
    return graph.interactions(settings, report)


def _cx2_attributes(aspects: dict[str, list[Any]], of: str) -> list[Attributes]:
    """A declaration may give an attribute a short name, 'a', and a default, 'v'."""
    declared = {
        name: about
        for part in aspects["attributeDeclarations"]
        for name, about in part.get(f"{of}s", {}).items()
    }
    full = {about["a"]: name for name, about in declared.items() if "a" in about}
    defaults = {name: about["v"] for name, about in declared.items() if "v" in about}
    return [
        _texts(defaults | {full.get(name, name): v for name, v in element.get("v", {}).items()})
        for element in aspects[f"{of}s"]
    ]


def _cx_attributes(aspects: dict[str, list[Any]], of: str) -> list[Attributes]:
    """Attributes stand apart, and name the node or edge that they are a property of, 'po'."""
    found = {
        element["@id"]: {"name": element.get("n"), "interaction": element.get("i")}
        for element in aspects[f"{of}s"]
    }
    for attribute in aspects[f"{of}Attributes"]:
        found.get(attribute["po"], {})[attribute["n"]] = attribute.get("v")
    return [_texts(attributes) for attributes in found.values()]


def _texts(attributes: dict[str, Any]) -> Attributes:
    return {name.lower(): str(v).strip() for name, v in attributes.items() if v is not None}
