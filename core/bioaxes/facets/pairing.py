"""Which saved atlas to set beside facets, and which saved facets beside an atlas."""

from bioaxes.axes.atlas import Atlas
from bioaxes.facets.result import Facets
from bioaxes.store import runs

SMALL_SHARE = 0.5
"""An atlas is small if it has fewer genes than this share of those that were decomposed."""


def atlas_for(facets: Facets, chosen: Atlas | None = None) -> Atlas:
    """Return the chosen atlas, unless it is small or of another organism and a better one is saved.

    The better one is on the facets' network, or else of their organism, and shipped if possible.
    """

    def rank(atlas: Atlas) -> tuple[bool | int, ...]:
        fit, run = _fit(facets, atlas), atlas.record.id
        is_large = atlas.dataset.report.genes >= SMALL_SHARE * facets.summary["genes"]
        return fit > 0, fit > 0 and is_large, atlas is chosen, fit, runs.is_shipped(run)

    if chosen is not None and rank(chosen)[1]:
        return chosen
    # Of equals the first wins: 'human' before 'human-cc', and the user's newest run before older.
    saved = sorted(runs.listed("axes"), key=_shipped_id)
    best = max([chosen, *saved] if chosen else saved, key=rank)
    return runs.of_kind(Atlas, runs.opened(best.record.id))


def facets_for(atlas: Atlas) -> Facets | None:
    """Return the newest facets of those that fit best, whole networks before gene lists."""

    def rank(facets: Facets) -> tuple[int, bool]:
        return _fit(facets, atlas), not facets.summary["listed_genes"]

    best = max(runs.listed("facets"), key=rank, default=None)
    return runs.of_kind(Facets, runs.opened(best.record.id)) if best and _fit(best, atlas) else None


def _shipped_id(atlas: Atlas) -> str:
    return atlas.record.id if runs.is_shipped(atlas.record.id) else ""


def _fit(facets: Facets, atlas: Atlas) -> int:
    """Return 2 for runs on one network, 1 for runs on one organism, and otherwise 0."""
    if facets.record.inputs["network"].sha256 == atlas.record.inputs["network"].sha256:
        return 2
    return int(
        facets.report.taxon is not None and facets.report.taxon == atlas.dataset.report.taxon
    )
