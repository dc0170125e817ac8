"""Facets as NetworkX graphs, for Cytoscape."""

import networkx as nx
import numpy as np
from scipy import sparse

from bioaxes.arrays import row_members
from bioaxes.facets.links import module_edges, module_links
from bioaxes.facets.result import Facets


def protein_graph(facets: Facets, module: int) -> nx.Graph:
    """Return a module's proteins and their interactions."""
    row = facets.module(module)
    graph = nx.Graph(module=module, facet=int(row["facet"]), term=row["term"], label=row["name"])
    for gene in facets.genes_of(module).to_dict("records"):
        graph.add_node(gene["gene"], name=gene["symbol"], full_name=gene["name"])
    graph.add_edges_from(module_edges(facets, module)[["gene_a", "gene_b"]].to_numpy().tolist())
    return graph


def module_graph(facets: Facets, facet: int) -> nx.Graph:
    """Return all modules of a facet, joined where they share proteins or interact."""
    modules = facets.module_table.loc[facets.modules_of(facet).index].drop(columns="agreement")
    graph = nx.Graph(facet=facet, label=facets.facets["label"][facet])
    graph.add_nodes_from(modules.to_dict("index").items())
    for a, b, shared, edges in module_links(facets, modules.index.to_numpy()).to_numpy().tolist():
        graph.add_edge(a, b, shared_proteins=shared, interactions=edges)
    return graph


def whole_graph(facets: Facets) -> nx.Graph:
    """Return every module's proteins and edges. A protein lists its modules in each facet."""
    graph, of_gene = nx.Graph(), facets.members.T.tocsr()
    names, facet_of = facets.modules["name"].tolist(), facets.modules["facet"].tolist()
    ids, symbols, full_names = (facets.genes[c].tolist() for c in ("gene", "symbol", "name"))
    for row in np.unique(facets.members.indices):
        own: dict[str, list[str]] = {f"facet_{facet}": [] for facet in facets.facets.index}
        for module in row_members(of_gene, row):
            own[f"facet_{facet_of[module]}"].append(names[module])
        listed = {facet: " | ".join(modules) for facet, modules in own.items()}
        graph.add_node(ids[row], name=symbols[row], full_name=full_names[row], **listed)
    inside = sparse.triu(facets.adjacency.multiply(of_gene @ facets.members))
    graph.add_edges_from((ids[a], ids[b]) for a, b in zip(*inside.nonzero(), strict=True))
    return graph
