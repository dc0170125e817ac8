"""The method from end to end, on arrays: filter genes, map them, then map and test gene sets."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

from bioaxes.arrays import Array, Sparse, row_sizes
from bioaxes.directions import mapping, markers
from bioaxes.directions.chance import CALIBRATING, PUBLISHED, compare
from bioaxes.directions.depth import normalised
from bioaxes.directions.eigengenes import Eigengenes
from bioaxes.directions.enrichment import Enrichment
from bioaxes.directions.findings import AXES, Findings
from bioaxes.directions.settings import FEWEST_SAMPLES, DirectionsSettings
from bioaxes.errors import SettingError
from bioaxes.progress import Progress, silent
from bioaxes.statistics import benjamini_hochberg

MAPPING = "Gene directions"
WEAKEST_PERCENT = 25
MOST_INFORMATIVE = 25_000


def interpret(
    expression: Sparse,
    points: Array,
    sets: Sparse,
    *,
    symbols: Sequence[str],
    settings: DirectionsSettings,
    factors: Array | None = None,
    progress: Progress = silent,
) -> Findings:
    """Run PIE on genes × samples (CSR, float32), samples × 2 or 3, and sets × genes (boolean).

    SCMarker's thresholds are on the values as given. All else is on the values times each sample's
    `factors`, which take out its depth.
    """
    genes, steps, test = informative_genes(expression, points, symbols, settings, factors, progress)
    members = sets[:, genes.index.to_numpy()].sorted_indices()
    sizes = row_sizes(members)
    largest = min(settings.max_genes, len(genes) - 1)
    tested = np.flatnonzero((sizes >= settings.min_genes) & (sizes <= largest))
    members, sizes = members[tested], sizes[tested]
    aims, scores, weights = test.observe(members)
    published, calibrated = (
        compare(
            scores,
            sizes,
            null,
            stage,
            genes=len(genes),
            draws=settings.draws,
            seed=settings.seed,
            progress=progress,
        )
        for stage, null in ((PUBLISHED, test.published_null), (CALIBRATING, test.calibrated_null))
    )
    terms = pd.DataFrame(aims, index=tested, columns=AXES[: points.shape[1]]).assign(
        p_published=published.p,
        p=calibrated.p,
        q=benjamini_hochberg(calibrated.p),
        size=sizes,
        score=scores,
        nes=scores / published.mean,
        effect=(scores - calibrated.mean) / calibrated.deviation,
    )
    # Many sets share the smallest p. Ties go to the larger effect, then to the more specific set.
    order = np.lexsort((row_sizes(sets)[tested], -terms["effect"], terms["p"]))
    weighted = sparse.csr_array((weights, members.indices, members.indptr), shape=members.shape)
    return Findings(genes, terms.iloc[order], weighted[order], steps)


def informative_genes(
    expression: Sparse,
    points: Array,
    symbols: Sequence[str],
    settings: DirectionsSettings,
    factors: Array | None = None,
    progress: Progress = silent,
) -> tuple[pd.DataFrame, dict[str, int], Enrichment]:
    """Return the genes that follow the embedding, the count at each filter, and their test."""
    check_points(points)
    rows, steps = np.arange(expression.shape[0]), {"genes": expression.shape[0]}
    if not settings.keep_all_genes:
        rows, passed = markers.find_markers(expression, symbols, settings.bandwidth, progress)
        expression, steps = expression[rows], steps | passed
    progress(MAPPING, 0)
    expression = normalised(expression, factors)
    is_pearson = settings.correlation == "pearson"
    slopes, r = (mapping.pearson if is_pearson else mapping.spearman)(expression, points)
    weakest = 0 if settings.keep_all_genes or not len(r) else np.percentile(r, WEAKEST_PERCENT)
    kept = np.flatnonzero(r > weakest)
    steps["informative"] = len(kept)
    _check_genes(steps, len(points), settings)
    expression, slopes = expression[kept], slopes[kept]
    if is_pearson:
        aim = mapping.pearson_aim(slopes)
    else:
        aim = mapping.spearman_aim(expression, points, np.random.default_rng(settings.seed))
    progress(MAPPING, 1)
    directions = mapping.unit(slopes)
    genes = pd.DataFrame(directions, index=rows[kept], columns=AXES[: points.shape[1]])
    test = Enrichment(directions, Eigengenes(expression, progress), aim)
    return genes.assign(r=r[kept]), steps, test


def check_samples(count: int) -> None:
    if count < FEWEST_SAMPLES:
        raise SettingError(
            f"Too few samples to interpret: {count}. Take at least {FEWEST_SAMPLES}."
        )


def check_points(points: Array) -> None:
    check_samples(len(points))
    spread = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    if spread[-1] <= 1e-7 * spread[0]:
        raise SettingError(
            "The samples lie on a line or plane: a coordinate is constant, or repeats another. "
            "Choose the right ones with --coordinates.",
            field="coordinates",
        )


def _check_genes(steps: dict[str, int], samples: int, settings: DirectionsSettings) -> None:
    informative = steps["informative"]
    if informative > MOST_INFORMATIVE:
        raise SettingError(
            f"{informative:,} genes are kept, and the limit is {MOST_INFORMATIVE:,}. "
            "Filter them first, or leave out --keep-all-genes.",
            field="keep_all_genes",
        )
    if informative > settings.min_genes:
        return
    if settings.keep_all_genes:
        raise SettingError(f"Only {informative} genes vary in these samples. Give more genes.")
    raise SettingError(
        f"Only {informative} genes are informative in these {samples:,} samples: of "
        f"{steps['genes']:,}, {steps['expressed']:,} reach {markers.ON} in more than {markers.FEW} "
        f"samples, {steps['multimodal']:,} of those have two modes, and {steps['markers']:,} are "
        "markers. Take more samples, check --units, or use --keep-all-genes.",
        field="keep_all_genes",
    )


@cache
def warm_up() -> None:
    """Compile the loops ahead of need, by interpreting a little made-up data."""
    rng = np.random.default_rng(0)
    counts = sparse.csr_array(rng.poisson(1.5, (30, 80)).astype(np.float32))
    sets = sparse.csr_array(rng.random((1, 30)) < 0.5)
    settings = DirectionsSettings.checked({"draws": 100})
    interpret(counts, rng.random((80, 2)), sets, symbols=[""] * 30, settings=settings)
