"""The other term measures for an axis's heatmap, on the atlas's own ontology and information."""

from functools import cache, lru_cache

import numpy as np
import pandas as pd

from bioaxes import paths
from bioaxes.arrays import Array, incidence, unpack
from bioaxes.axes.atlas import Atlas
from bioaxes.bundle import Bundle
from bioaxes.data.hierarchy import with_ancestors
from bioaxes.data.ontology import Ontology, read_ontology
from bioaxes.errors import SettingError
from bioaxes.semantics.definitions import Definitions
from bioaxes.semantics.lin import jaccard, lin
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.semantics.term_measures import Hierarchy, TermMeasures, clustered
from bioaxes.semantics.wang import Wang


def axis_similarity(atlas: Atlas, axis: int, measure: str = "lin") -> pd.DataFrame:
    """Return `Atlas.similarity` by any of `TERM_MEASURES`, clustered by that measure."""
    check_measure(atlas, measure)
    by_lin = atlas.similarity(axis)
    if measure == "lin" or by_lin.empty:
        return by_lin
    values = term_similarity(atlas, atlas.heatmap(axis)[0], measure)
    order = clustered(values)
    terms = by_lin.index[order]
    return pd.DataFrame(values[np.ix_(order, order)], terms, terms.rename(None))


def term_similarity(atlas: Atlas, rows: Array, measure: str) -> Array:
    """Compare any rows of `atlas.terms`. Outside GO, 'lin' gives their gene overlap."""
    dataset = atlas.dataset
    if not dataset.report.in_ontology:
        return jaccard(dataset.term_genes, rows, rows)
    if measure == "lin":
        return lin(dataset.ancestors, dataset.information(atlas.settings.information), rows, rows)
    if measure == "simdef":
        return _simdef(pd.Index(atlas.terms["term"].iloc[rows]))
    if measure == "wang":
        return _wang(atlas.terms["term"].iloc[rows])
    measures, positions = _measures(atlas)
    return measures.matrix(measure, positions[rows], positions[rows])


def check_measure(atlas: Atlas, measure: str) -> None:
    if measure not in TERM_MEASURES:
        problem = f"--measure cannot be '{measure[:30]}' for terms. Choose from "
        raise SettingError(problem + f"{', '.join(TERM_MEASURES)}.", field="measure")
    if measure != "lin" and not atlas.dataset.report.in_ontology:
        problem = f"{TERM_MEASURES[measure]} needs GO, and this run's gene sets are not part of it."
        raise SettingError(f"{problem} Leave out --measure.", field="measure")


@lru_cache(maxsize=4)
def _measures(atlas: Atlas) -> tuple[TermMeasures, Array]:
    """Return the measures on an atlas's ontology, and the row in them of each of its terms."""
    dataset = atlas.dataset
    parents = unpack("ontology", atlas.bundle.arrays("input_matrices.npz"))
    # The atlas has information for its terms and all above them, in the ontology's order.
    own = incidence(0 * dataset.ontology_rows, dataset.ontology_rows, (1, parents.shape[0]))
    used = np.unique(with_ancestors(own, parents).indices)
    information = dataset.information(atlas.settings.information).astype(np.float32)
    most = np.full_like(information, information.max())
    measures = TermMeasures(Hierarchy(parents[used][:, used]), information, most)
    return measures, np.searchsorted(used, dataset.ontology_rows)


def _wang(terms: "pd.Series[str]") -> Array:
    """An atlas does not keep which links are is_a and which part_of, so the shipped GO tells."""
    ontology, wang = _shipped_graph()
    rows = ontology.locate(terms)
    if (rows < 0).any():
        problem = f"Wang's measure uses the shipped GO, which lacks {terms[rows < 0].iloc[0]}."
        raise SettingError(f"{problem} Choose another --measure.", field="measure")
    return wang(rows, rows)


@cache
def _shipped_graph() -> tuple[Ontology, Wang]:
    go = read_ontology(paths.STARTER / "go-basic.obo.gz")
    return go, Wang(go.inherits_from, go.is_a, Hierarchy(go.inherits_from).ancestors)


def _simdef(terms: "pd.Index[str]") -> Array:
    definitions = _shipped_definitions()
    rows = definitions.terms.get_indexer(terms)
    if (rows < 0).any():
        problem = f"simDEF uses the shipped GO's definitions, which lack {terms[rows < 0][0]}."
        raise SettingError(f"{problem} Choose another --measure.", field="measure")
    return definitions.cosines(rows, rows)


@cache
def _shipped_definitions() -> Definitions:
    files = Bundle({"definitions.npz": paths.GO_DEFINITIONS})
    return Definitions.of_arrays(files.arrays("definitions.npz"))
