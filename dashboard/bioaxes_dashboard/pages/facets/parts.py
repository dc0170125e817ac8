"""What the facets page's tabs share: links, marks and tooltips."""

from typing import Any

from dash import html

from bioaxes.facets.figures.colours import facet_colour
from bioaxes.facets.links import SIGNIFICANT
from bioaxes.facets.measures import MATCH
from bioaxes_dashboard.components.grid import number
from bioaxes_dashboard.state import Place, link

TIPS = {
    "facet": "One way to split the network. Facets are numbered by coverage, the widest first.",
    "label": (
        "The words that set this facet's modules apart from those of the other facets, as for an "
        "axis's keywords."
    ),
    "theme": "The GO term whose branch best tells this facet's modules from the others'.",
    "modules": "Connected groups of proteins that share a term. They may overlap.",
    "coverage": "Proteins that are in at least one module.",
    "name": "The term that all of the module's proteins share. They need not be all of its genes.",
    "proteins": "The module's proteins.",
    "edges": "Interactions among the module's proteins.",
    "specificity": "The module's share of all the network's proteins that have its term.",
    "profit": (
        "What the module drew from its proteins' budgets, less its cost. It is high for large, "
        "dense modules whose proteins the facet had not used yet."
    ),
    "module_agreement": "The share of the other starts that chose a module of the same proteins.",
    "facet_agreement": (
        "How well the other starts reproduce this facet: its mean Jaccard index with the nearest "
        "facet of each. Near 0.5, they tend to split it or merge it with another."
    ),
    "agreement": (
        "The mean Jaccard index between a start's facets and the matching ones of the kept start: "
        "1 if they are the same."
    ),
    "same_terms": "The share of terms in the facet that matches theirs in the kept start.",
    "jaccard": (
        "Of the pairs of proteins that share a module in either facet, the share that do so in "
        "both. Near 0, the facets are distinct."
    ),
    "largest_jaccard": "The Jaccard index of the two most alike facets. Near 0, all are distinct.",
    "overlap": "The share of the row's proteins that the column's facet covers too.",
    "inside": "The protein's interaction partners in this module.",
    "partners": "The protein's interaction partners in the whole network that was decomposed.",
    "shared": "Genes of the module that are members of the axis.",
    "q": (
        "The chance of sharing so many genes (hypergeometric), corrected for all pairs of a "
        f"module and an axis. Only those at or below {SIGNIFICANT} are listed."
    ),
    "start": "Each start deals FUSE's modules to the facets in another random way.",
    "objective": "A weighted mean of orthogonality and quality. The highest is kept.",
    "orthogonality": "How much further apart any two modules are than two of one facet.",
    "quality": "The facets' mean profit, as a share of all proteins' budgets.",
    "rounds": "Rounds of moving terms and choosing modules. “+” means it had not converged.",
    "gold_jaccard": "Of the pairs that share a module or a gold set, the share that do both.",
    "precision": "Of the pairs of proteins that share a module, the share in one gold set.",
    "recall": "Of the pairs of proteins in one gold set, the share that share a module.",
    "sets_matched": f"Gold sets with a module for which shared² / (size × size) ≥ {MATCH}.",
}


def tab_link(place: Place, tab: str, **query: Any) -> str:
    """Return the URL of a tab of the same run, without the present tab's choices."""
    kept = {name: place.query.get(name) for name in ("run", "result")}
    return link("facets", **kept, tab=tab, **query)


def module_link(place: Place, module: int, **query: Any) -> str:
    return tab_link(place, "facet", module=module, **query)


def facet_mark(facet: int) -> html.Span:
    return html.Span(facet, className="facet-mark", style={"--facet": facet_colour(facet)})


def figure_column(field: str, title: str, width: int, spec: str = ",", tip: str = "") -> Any:
    return number(field, title, width, spec, headerTooltip=TIPS[tip or field])
