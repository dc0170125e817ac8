"""A run in sentences, for the terminal and the page alike."""

from bioaxes.facets.result import Facets
from bioaxes.wording import plural


def scope_sentence(facets: Facets) -> str:
    summary, steps = facets.summary, facets.settings.steps
    genes = f"the network's {summary['genes']:,} genes"
    if summary["listed_genes"]:
        listed = plural(summary["listed_genes"], "listed gene")
        near = f"{summary['genes']:,} genes within {plural(steps, 'step')} of {listed}"
        genes = f"the {near if steps else listed}"
    terms = f", under “{summary['branch']}”" if summary["branch"] else ""
    return f"{summary['facets']} ways to split {genes} into modules{terms}."


def convergence_sentence(facets: Facets) -> str:
    summary = facets.summary
    which = (
        "The only start" if summary["starts"] == 1 else f"The best of {summary['starts']} starts"
    )
    outcome = "converged in" if summary["converged"] else "had not converged after"
    text = f"{which} {outcome} {plural(summary['rounds'], 'round')}."
    if summary["agreement"] is None:
        return text
    return (
        f"{text} The others put {summary['same_terms']:.0%} of the terms in the matching facet, "
        f"and matching facets have a mean Jaccard index of {summary['agreement']:.2f}."
    )


def facet_title(facets: Facets, facet: int) -> str:
    return f"Facet {facet}: {facets.facet(facet)['label']}"


def facet_subtitle(facets: Facets, facet: int) -> str:
    row = facets.facet(facet)
    sizes = f"{plural(row['modules'], 'module')}, {row['coverage']:,} proteins"
    return f"{sizes}; {row['theme']}" if row["theme"] else sizes
