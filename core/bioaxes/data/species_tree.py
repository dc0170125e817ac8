"""How the organisms that bioaxes knows are related."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bioaxes.data.taxa import TAXA


class Clade(NamedTuple):
    name: str
    """Only the clades that serve as ages have one."""
    branches: tuple["Clade | int", ...]


def _clade(*branches: Clade | int, name: str = "") -> Clade:
    return Clade(name, branches)


def _ladder(*branches: Clade | int, name: str = "") -> Clade:
    """Each branch splits off before those after it."""
    first, *rest = branches
    return _clade(first, rest[0] if len(rest) == 1 else _ladder(*rest), name=name)


_RODENTS_AND_PRIMATES = _clade(_clade(10116, 10090), _ladder(9544, 9598, 9606))
_MAMMALS = _ladder(9258, 13616, _ladder(9615, 9823, 9913), _RODENTS_AND_PRIMATES, name="mammals")
_VERTEBRATES = _ladder(7955, _clade(8355, 8364), _clade(28377, 9031), _MAMMALS, name="vertebrates")
_ANIMALS = _clade(_clade(6239, _clade(7165, 7227, name="insects")), _VERTEBRATES, name="animals")
_BUDDING_YEASTS = _ladder(237561, _clade(33169, 28985), 559292)
_FUNGI = _ladder(214684, 4896, _ladder(227321, 318829, 5141), _BUDDING_YEASTS, name="fungi")
_EUKARYOTES = _clade(
    36329, _clade(3702, 39947, name="plants"), _ladder(352472, _FUNGI, _ANIMALS), name="eukaryotes"
)
_BACTERIA = _clade(*(taxon for taxon, about in TAXA.items() if about.taxon_class == "prokaryotes"))
TREE = _clade(_BACTERIA, _EUKARYOTES, name="prokaryotes")
"""The root is named for what an age there means: prokaryotes have the genes too."""


def _lineages(clade: Clade, above: tuple[str, ...] = ()) -> Iterator[tuple[int, tuple[str, ...]]]:
    above += (clade.name,) if clade.name else ()
    for branch in clade.branches:
        yield from _lineages(branch, above) if isinstance(branch, Clade) else [(branch, above)]


LINEAGES = dict(_lineages(TREE))
"""Each taxon's named clades from the root, in the order of the tree's leaves."""


def in_tree_order(taxa: Collection[int]) -> list[int]:
    return [taxon for taxon in LINEAGES if taxon in taxa] + sorted(set(taxa) - LINEAGES.keys())
