"""The part of the network around an axis's members."""

import networkx as nx
import pandas as pd

from bioaxes.axes.atlas import Atlas
from bioaxes.axes.neighbourhood import MEMBER, PARTNER, genes_around

SHARED_PARTNERS = 3


def subnetwork(atlas: Atlas, axis: int, genes: pd.DataFrame | None = None) -> nx.Graph:
    """Return some rows of `genes_around`, by default all, and their edges.

    Genes may share an axis because they share a partner rather than bind each other, so the few
    outside genes that touch many members are there too, with `on_axis` false.
    """
    genes = genes_around(atlas, axis, SHARED_PARTNERS) if genes is None else genes
    rows, summary = genes.index.to_numpy(), atlas.axis(axis)
    terms = atlas.dataset.term_genes[atlas.terms_of(axis).index][:, rows].sum(axis=0)
    coordinates = atlas.coordinates[rows][:, [axis]].toarray()[:, 0]
    graph = nx.Graph(axis=axis, label=summary["label"], support=summary["support"])
    if pd.notna(summary["support_q"]):
        graph.graph["support_q"] = float(summary["support_q"])
    for number, gene in enumerate(genes.to_dict("records")):
        graph.add_node(
            gene["gene"],
            name=gene["symbol"],
            full_name=gene["name"],
            role=gene["role"],
            weight=gene["weight"] if gene["role"] == MEMBER else 0.0,
            members_bound=gene["binds"],
            on_axis=gene["role"] != PARTNER,
            coordinate=float(coordinates[number]),
            axis_terms=int(terms[number]),
        )
    ids, is_member = genes["gene"].to_numpy(), (genes["role"] == MEMBER).to_numpy()
    first, second = atlas.dataset.adjacency[rows][:, rows].nonzero()
    among = ({"among_members": both} for both in (is_member[first] & is_member[second]).tolist())
    graph.add_edges_from(zip(ids[first], ids[second], among, strict=True))
    return graph
