"""A run's themes as an ontology in the OBO 1.4 format."""

import re

import pandas as pd

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import member_symbols
from bioaxes.axes.theme_tree import claim
from bioaxes.axes.wording import label_basis, verdict
from bioaxes.wording import plural

ROOT = "BIOAXES:0000000"


def as_obo(atlas: Atlas) -> bytes:
    """Write branches, themes and supported axes. Other axes are no findings, and are left out."""
    stanzas = [
        f"format-version: 1.4\nontology: bioaxes\ndefault-namespace: bioaxes\n"
        f"data-version: {atlas.record.id}\nremark: {_text(atlas.name)}\n",
        f"[Term]\nid: {ROOT}\nname: cell\n",
    ]
    for branch, group in enumerate(atlas.grouping.compartments.to_dict("records")):
        stanzas.append(_stanza(_id(1, branch), f"{group['label']} (branch)", claim(group), ROOT))
    for theme, group in enumerate(atlas.grouping.systems.to_dict("records")):
        name, parent = f"{group['label']} (theme)", _id(1, group["branch"])
        stanzas.append(_stanza(_id(2, theme), name, claim(group), parent))
    supported = atlas.axes[atlas.axes["support"] == support.SUPPORTED]
    members, terms = member_symbols(atlas), atlas.terms.sort_values("overlap_p", kind="stable")
    attached = terms.groupby("axis")["term"].agg(list).to_dict()
    for axis in supported.to_dict("records"):
        number, words = axis["axis"], ", ".join(axis["keywords"].split(", ")[:10])
        about = f"{plural(axis['members'], 'member')}; {verdict(axis)}. Members: {members[number]}."
        about += f" Label: {label_basis(axis)}." * bool(axis["label_source"])
        about += f" Keywords: {words}." * bool(words)
        parent = _id(2, axis["theme"]) if pd.notna(axis["theme"]) else ROOT
        stanza = _stanza(_id(3, number), f"{axis['label']} (axis {number})", about, parent)
        if pd.notna(axis["inside"]) and axis["inside"] in supported.index:
            stanza += f"relationship: part_of {_id(3, axis['inside'])}\n"
        own = dict.fromkeys([axis["label_term"], *attached.get(number, [])])
        ids = (term for term in own if re.fullmatch(r"\w+:[\w.-]+", term))
        stanzas.append(stanza + "".join(f"xref: {term}\n" for term in ids))
    stanzas.append("[Typedef]\nid: part_of\nname: part of\nis_transitive: true\n")
    return "\n".join(stanzas).encode()


def _id(level: int, number: object) -> str:
    return f"BIOAXES:{level}{number!s:0>6}"


def _stanza(own: str, name: str, definition: str, parent: str) -> str:
    definition = _text(definition).replace('"', r"\"")
    return f'[Term]\nid: {own}\nname: {_text(name)}\ndef: "{definition}" []\nis_a: {parent}\n'


def _text(text: str) -> str:
    """Escape what would start a comment or a list of modifiers."""
    return re.sub(r"([\\!{}])", r"\\\1", " ".join(text.split()))
