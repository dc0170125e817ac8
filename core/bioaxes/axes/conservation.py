"""How old an axis's functions are, from the taxa in which its terms are annotated."""

from collections.abc import Iterable

import pandas as pd

from bioaxes.axes.support import SUPPORTED
from bioaxes.data.taxa import UNKNOWN_CLASS
from bioaxes.semantics.keywords import words

_OLDEST_FIRST = "prokaryotes", UNKNOWN_CLASS, "eukaryotes", "vertebrates"


def conservation_class(taxon_classes: Iterable[str]) -> str | None:
    """Return the oldest class among the taxa, or 'unknown' where one of them might be older."""
    present = set(taxon_classes)
    return next((name for name in _OLDEST_FIRST if name in present), None)


def conserved_axes(axes: pd.DataFrame, *, chance: bool) -> pd.DataFrame:
    """Return the supported axes that have a class, and with `chance` the others too.

    They come by class from the oldest, and within a class by support.
    """
    wanted = axes["conservation_class"].notna() & (chance | (axes["support"] == SUPPORTED))
    age = axes["conservation_class"][wanted].map(_OLDEST_FIRST.index)
    return axes.loc[age.sort_values(kind="stable").index]


def class_keywords(axes: pd.DataFrame, terms: pd.DataFrame, most: int = 8) -> dict[str, list[str]]:
    """Return, for each class among the axes, the words that most set its axes apart.

    A word counts once for each axis, so that one axis with many terms cannot speak for its class.
    """
    names = terms.groupby("axis")["name"].agg(" ".join).reindex(axes.index)
    uses = axes.assign(word=names.map(lambda text: sorted(set(words(text))))).explode("word")
    counts = uses.groupby(["word", "conservation_class"]).size().unstack(fill_value=0)
    # Axes with more terms use more words, so compare with a class's share of all uses.
    expected = (
        counts.sum(axis=1).to_numpy()[:, None] * (counts.sum() / counts.sum().sum()).to_numpy()
    )
    excess = ((counts - expected) / expected**0.5).where((counts > 1) & (counts > expected))
    return {
        name: excess[name].dropna().nlargest(most).index.tolist() if name in excess else []
        for name in axes["conservation_class"].unique()
    }
