"""A run's themes as an ontology in the OBO 1.4 format."""

import re

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.wording import verdict
from bioaxes.wording import plural

ROOT = "BIOAXES:0000000"


def as_obo(atlas: Atlas) -> bytes:
    """Write branches, themes and supported axes. Other axes are no findings, and are left out."""
    stanzas = [
        f"format-version: 1.4\nontology: bioaxes\ndefault-namespace: bioaxes\n"
        f"data-version: {atlas.record.id}\nremark: {_text(atlas.name)}\n",
        f"[Term]\nid: {ROOT}\nname: cell\n",
    ]
    for branch, label in atlas.themes.groupby("branch")["branch_label"].first().items():
        stanzas.append(_stanza(_id(1, branch), f"{label} (branch)", "A group of themes.", ROOT))
    for theme, label, branch in atlas.themes[["theme", "label", "branch"]].to_numpy():
        stanzas.append(
            _stanza(_id(2, theme), f"{label} (theme)", "A group of axes.", _id(1, branch))
        )
    for axis in atlas.axes[atlas.axes["support"] == support.SUPPORTED].to_dict("records"):
        number, words = axis["axis"], ", ".join(axis["keywords"].split(", ")[:10])
        about = f"{plural(axis['genes'], 'gene')}; {verdict(axis)}. Keywords: {words}."
        name, terms = f"{axis['label']} (axis {number})", atlas.terms_of(number)["term"].tolist()
        stanza = _stanza(_id(3, number), name, about, _id(2, axis["theme"]))
        ids = (term for term in terms if re.fullmatch(r"\w+:[\w.-]+", term))
        stanzas.append(stanza + "".join(f"xref: {term}\n" for term in ids))
    return "\n".join(stanzas).encode()


def _id(level: int, number: object) -> str:
    return f"BIOAXES:{level}{number!s:0>6}"


def _stanza(own: str, name: str, definition: str, parent: str) -> str:
    definition = _text(definition).replace('"', r"\"")
    return f'[Term]\nid: {own}\nname: {_text(name)}\ndef: "{definition}" []\nis_a: {parent}\n'


def _text(text: str) -> str:
    """Escape what would start a comment or a list of modifiers."""
    return re.sub(r"([\\!{}])", r"\\\1", " ".join(text.split()))
