"""A run in sentences, for the terminal and the page alike."""

from bioaxes.data.report import annotation_type
from bioaxes.data.settings import EXPERIMENTAL, ReadSettings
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


def gene_sentence(facets: Facets, gene: str) -> str:
    """Say how many modules a gene is in, or why it is in none."""
    modules, row = facets.modules_with(gene), facets.genes.iloc[facets.find_gene(gene)]
    if len(modules):
        return f"{plural(len(modules), 'module')} in {plural(modules['facet'].nunique(), 'facet')}"
    if "terms" not in row:  # Runs of version 0.1 did not count each gene's terms.
        return "in no module: it has no annotation here, or none that joins it to a chosen group"
    if not row["terms"]:
        return f"in no module: it has no annotation in this run ({_annotations(facets)})"
    if not row["branch_terms"]:
        return f"in no module: none of its annotations lies under “{facets.summary['branch']}”"
    return "in no module: none of its terms joins it to a chosen group"


def _annotations(facets: Facets) -> str:
    reading = ReadSettings.take(facets.record.settings)
    kind = annotation_type(facets.report, reading.aspect)
    is_strict = facets.report.in_ontology and reading.evidence == EXPERIMENTAL
    return f"{kind}, experimental evidence" if is_strict else kind


def facet_title(facets: Facets, facet: int) -> str:
    return f"Facet {facet}: {facets.facet(facet)['label']}"


def facet_subtitle(facets: Facets, facet: int) -> str:
    row = facets.facet(facet)
    sizes = f"{plural(row['modules'], 'module')}, {row['coverage']:,} proteins"
    return f"{sizes}; {row['theme']}" if row["theme"] else sizes
