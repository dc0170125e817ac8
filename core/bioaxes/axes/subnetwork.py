"""The part of the network around an axis's leading genes."""

from collections.abc import Collection

import networkx as nx
import numpy as np

from bioaxes.axes.atlas import Atlas

SHARED_PARTNERS = 3
SHARED_BY = 0.3


def subnetwork(
    atlas: Atlas, axis: int, *, most: int | None = None, keep: Collection[str] = ()
) -> nx.Graph:
    """Return an axis's `most` leading genes, those in `keep` first, and their edges.

    Genes often share an axis because they share a partner rather than bind each other, so the few
    outside genes that touch many of them are added, with `on_axis` false.
    """
    own = atlas.genes_of(axis)
    own = own.iloc[np.argsort(~own["gene"].isin(keep), kind="stable")[:most]]
    adjacency, members = atlas.dataset.adjacency, atlas.dataset.term_genes
    touches = np.bincount(adjacency[own.index].indices, minlength=len(atlas.genes))
    touches[atlas.genes_of(axis).index] = 0
    partners = np.argsort(-touches, kind="stable")[:SHARED_PARTNERS]
    rows = np.r_[own.index, partners[touches[partners] >= max(3, SHARED_BY * len(own))]]
    terms = members[atlas.terms_of(axis).index][:, rows].sum(axis=0)

    summary = atlas.axis(axis)
    graph = nx.Graph(axis=axis, label=summary["label"], support=summary["support"])
    if summary["terms"]:
        graph.graph["support_q"] = float(summary["support_q"])
    genes = atlas.genes.take(rows)
    for number, gene in enumerate(genes.to_dict("records")):
        graph.add_node(
            gene["gene"],
            name=gene["symbol"],
            full_name=gene["name"],
            on_axis=number < len(own),
            coordinate=gene["loading"] if number < len(own) else 0.0,
            axis_terms=int(terms[number]),
        )
    ids = genes["gene"].to_numpy()
    first, second = adjacency[rows][:, rows].nonzero()
    graph.add_edges_from(zip(ids[first], ids[second], strict=True))
    return graph
