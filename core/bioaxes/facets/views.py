"""What a view shows when it names only some of a facet, a module and a gene."""

from functools import lru_cache

import numpy as np

from bioaxes.arrays import incidence
from bioaxes.facets.result import Facets
from bioaxes.facets.settings import FacetsView


def shown_module(facets: Facets, view: FacetsView) -> int:
    """Return the view's module, or else the first of its facet."""
    return view.module or int(facets.modules_of(view.facet or 1).index[0])


def shown_facet(facets: Facets, view: FacetsView) -> int:
    """Return the facet of the view's module, or else its facet, or else the first."""
    return int(facets.module(shown_module(facets, view))["facet"])


def shown_gene(facets: Facets, view: FacetsView) -> str:
    """Return the view's gene, or else the first of `versatile_genes`."""
    return view.gene.strip() or versatile_genes(facets)[0]


@lru_cache(maxsize=4)
def versatile_genes(facets: Facets) -> list[str]:
    """Return a few genes that have a module in most facets, listed genes and hubs first."""
    shape = len(facets.facets), len(facets.modules)
    of_facet = incidence(facets.modules["facet"] - 1, np.arange(shape[1]), shape)
    genes = facets.genes.assign(facets=(of_facet @ facets.members).sum(axis=0))
    ranked = genes[genes["facets"] > 0].sort_values(
        ["listed", "facets", "partners"], ascending=False, kind="stable"
    )
    return facets.gene_names[ranked.index[:5]].tolist()
