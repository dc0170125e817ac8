"""The Gene Ontology: its terms, and which of them lie above which."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bioaxes.arrays import Array, Sparse, incidence, row_sizes
from bioaxes.data.files import split_lines, text_blocks
from bioaxes.data.hierarchy import annotation_information, each_term, with_ancestors
from bioaxes.errors import InputError

GO_ID = re.compile(r"(?i)\bGO[:_](\d{1,7})\b")
INHERITING = {"is_a", "part_of"}
REGULATING = {"regulates", "positively_regulates", "negatively_regulates"}
"""With `INHERITING`, all relations of go-basic. Others, such as has_part, would form cycles."""
CONTEXT = {"happens_during", "ends_during", "occurs_in"}
"""Relations of the full go.obo that only lend words to a definition."""

_TAGS = "id|name|namespace|alt_id|is_a|relationship|is_obsolete|replaced_by"
_TAGS += "|data-version|default-namespace"
_VALUE = r'^((?:[^!"\\]|\\.|"(?:[^"\\]|\\.)*"|")*?)\s*(?:\{\s*[\w:.-]+\s*=.*\})?\s*(?:!.*)?$'
"""A tag's value, before its {name=value} modifiers and its ! comment. Quotes protect both marks."""


@dataclass(frozen=True)
class Ontology:
    """Live terms and their parents. Matrices are terms × terms, in the order of `terms`."""

    terms: pd.DataFrame
    """Columns term, name and namespace."""
    inherits_from: Sparse
    """Parents by is_a and part_of, along which annotations propagate."""
    is_a: Sparse
    parents: Sparse
    """Parents by every relation of go-basic, regulates included."""
    renamed: dict[str, str]
    """The live term for each alternative or replaced ID."""
    obsolete: frozenset[str]
    release: str

    @cached_property
    def position(self) -> dict[str, int]:
        """The row of every live, alternative and replaced ID."""
        live = {term: row for row, term in enumerate(self.terms["term"].tolist())}
        return {old: live[new] for old, new in self.renamed.items()} | live

    @cached_property
    def ancestors(self) -> Sparse:
        """True at (term, ancestor) over every relation. A term is its own ancestor."""
        return with_ancestors(each_term(self.parents), self.parents)

    def propagate(self, direct: Sparse) -> Sparse:
        """Extend a boolean matrix of anything × terms to the terms' is_a and part_of ancestors."""
        return with_ancestors(direct, self.inherits_from)

    def levels(self) -> Array:
        """Return each term's fewest steps down from a root, over is_a and part_of."""
        levels = np.full(len(self.terms), -1)
        reached = row_sizes(self.inherits_from) == 0
        while reached.any():
            levels[reached] = levels.max() + 1
            reached = (self.inherits_from @ reached) & (levels < 0)
        return levels

    def structural_information(self) -> Array:
        """Return each term's −ln((descendants + 1) / live terms of all aspects)."""
        below = np.bincount(self.ancestors.indices, minlength=len(self.terms))
        return np.asarray(-np.log(below / len(self.terms)))

    def annotation_information(self, direct: Sparse) -> Array:
        """Return each term's information content by these annotations, genes × terms."""
        aspects = pd.factorize(self.terms["namespace"])[0]
        return annotation_information(direct, self.ancestors, aspects)

    def locate(self, ids: "pd.Series[str]") -> Array:
        """Return each ID's row, or -1 where the ontology has no live term for it."""
        codes, distinct = pd.factorize(ids)
        return np.array([self.position.get(term, -1) for term in distinct.tolist()], int)[codes]


def read_ontology(path: Path | str) -> Ontology:
    """Read an OBO file such as go-basic.obo, plain or compressed."""
    path = Path(path)
    lines = _tagged_lines(path)
    release = [*lines["value"][lines["tag"] == "data-version"], "unstated"][0]
    tagged = dict(list(lines[lines["in_term"]].groupby("tag")))
    if "id" not in tagged:
        raise InputError(path.name, "it has no [Term] entries. Give an OBO file: go-basic.obo.")

    def first(tag: str) -> "pd.Series[str]":
        return tagged.get(tag, lines[:0]).drop_duplicates("stanza").set_index("stanza")["value"]

    ids = first("id")
    namespace = [*lines["value"][lines["tag"] == "default-namespace"], ""][0]
    if len(again := tagged["id"][tagged["id"].duplicated("value")]):
        problem = "this term is defined twice. Download go-basic.obo again."
        raise InputError(path.name, problem, line=again.index[0])
    live = ids[first("is_obsolete").reindex(ids.index) != "true"]
    terms = live.to_frame("term")
    terms["name"] = _unescaped(first("name")).reindex(live.index).fillna(live)
    terms["namespace"] = first("namespace").reindex(live.index, fill_value=namespace)

    links = _links(path, lines, live)
    inheriting, shape = links[links["relation"].isin(INHERITING)], (len(live), len(live))
    kinds = links[links["relation"] == "is_a"]
    others = tagged.get("alt_id", lines[:0])
    successor = dict(zip(_word(others["value"], 0), others["stanza"].map(ids), strict=True))
    replaced = _word(first("replaced_by"), 0)
    successor |= dict(zip(ids.reindex(replaced.index), replaced, strict=True))
    live_ids = set(live.tolist())
    renamed = _renamed(successor, live_ids)
    return Ontology(
        terms=terms.reset_index(drop=True),
        inherits_from=incidence(inheriting["child"], inheriting["parent"], shape),
        is_a=incidence(kinds["child"], kinds["parent"], shape),
        parents=incidence(links["child"], links["parent"], shape),
        renamed=renamed,
        obsolete=frozenset(ids.tolist()).difference(live_ids, renamed),
        release=release.removeprefix("releases/"),
    )


def read_wording(path: Path, ontology: Ontology) -> tuple[pd.DataFrame, Sparse]:
    """Read what `read_ontology` skips: how each term is put in words, and its context.

    Returns the columns row, tag (def or synonym) and text; and terms × terms, true where one
    happens during or occurs in the other.
    """
    lines = _tagged_lines(path, "id|def|synonym|relationship")
    lines = lines[lines["in_term"]]
    ids = lines[lines["tag"] == "id"].drop_duplicates("stanza").set_index("stanza")["value"]
    live = pd.Index(ontology.terms["term"])
    lines = lines.assign(row=live.get_indexer(pd.Index(ids.reindex(lines["stanza"]))))
    lines = lines[lines["row"] >= 0]

    stated = lines[lines["tag"] == "relationship"]
    stated = stated[_word(stated["value"], 0).isin(CONTEXT)]
    targets = live.get_indexer(pd.Index(_word(stated["value"], 1)))
    context = incidence(stated["row"][targets >= 0], targets[targets >= 0], (len(live),) * 2)

    quoted = lines[lines["tag"].isin(["def", "synonym"])]
    text = quoted["value"].str.replace(r'^"((?:[^"\\]|\\.)*)".*$', r"\1", regex=True)
    return quoted[["row", "tag"]].assign(text=_unescaped(text)), context


def _tagged_lines(path: Path, tags: str = _TAGS) -> pd.DataFrame:
    """Return the lines that matter by number: tag, value, stanza, and whether that is a term."""
    blocks, line = [pd.Series(dtype="str")], 1
    for text in text_blocks(path):
        block = pd.Series(split_lines(text), dtype="str")
        block.index += line
        blocks.append(block[block.str.match(rf"\[|(?:{tags}):")].str.strip())
        line += len(block)
    lines = pd.concat(blocks)
    opens = lines.str.startswith("[")
    stanza = opens.cumsum()
    parts = pc.split_pattern(pa.array(lines.mask(opens, ":")), ":", max_splits=1)
    tag, value = (_part(parts, number, lines).str.strip() for number in (0, 1))
    in_term = stanza.isin(stanza[lines.str.startswith("[Term]")])
    return pd.DataFrame({"tag": tag, "value": _bare(value), "stanza": stanza, "in_term": in_term})


def _bare(values: "pd.Series[str]") -> "pd.Series[str]":
    """Take off trailing modifiers and comments. Most values need no pattern, which is slow."""
    is_hard = values.str.contains(r'["{\\]')
    bare = _part(pc.split_pattern(pa.array(values), "!", max_splits=1), 0, values).str.rstrip()
    return bare.mask(is_hard, values[is_hard].str.replace(_VALUE, r"\1", regex=True))


def _unescaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    """A backslash makes the next mark plain, and n, t or W a kind of space."""
    escaped = texts[texts.str.contains("\\", regex=False)]
    plain = escaped.str.replace(r"\\(?:[ntW]|(.))", lambda found: found[1] or " ", regex=True)
    return texts.mask(texts.index.isin(plain.index), plain)


def _word(texts: "pd.Series[str]", number: int) -> "pd.Series[str]":
    """Return each text's word of this number, or '.'."""
    words = pc.utf8_split_whitespace(pa.array(texts + " ." * number), max_splits=number + 1)
    return _part(words, number, texts)


def _part(parts: pa.Array, number: int, of: "pd.Series[str]") -> "pd.Series[str]":
    return pd.Series(pc.list_element(parts, number), index=of.index, dtype="str")


def _links(path: Path, lines: pd.DataFrame, live: "pd.Series[str]") -> pd.DataFrame:
    """Return the relations between live terms, as rows of child, parent and relation."""
    lines = lines[lines["tag"].isin(["is_a", "relationship"]) & lines["stanza"].isin(live.index)]
    stated = lines["value"].where(lines["tag"] != "is_a", "is_a " + lines["value"])
    links = lines[["stanza"]].assign(relation=_word(stated, 0), target=_word(stated, 1))
    links = links[links["relation"].isin(INHERITING | REGULATING)]
    links["child"] = live.index.get_indexer(pd.Index(links["stanza"]))
    links["parent"] = pd.Index(live).get_indexer(pd.Index(links["target"]))
    if len(lost := links["target"][links["parent"] < 0]):
        raise InputError(
            path.name,
            f"the parent {lost.iloc[0]} is not defined. The file may be cut short: download "
            "go-basic.obo again.",
            line=lost.index[0],
        )
    return links


def _renamed(successor: dict[str, str], live: set[str]) -> dict[str, str]:
    """Follow each chain of replacements to a live term."""
    renamed = {}
    for old, new in successor.items():
        seen = {old}
        while new not in live and new in successor and new not in seen:
            seen.add(new)
            new = successor[new]
        if new in live and old not in live:
            renamed[old] = new
    return renamed
