"""An evaluation in a few plain sentences, each with the numbers that it rests on."""

from dataclasses import dataclass
from math import ceil

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.axes.evaluation.complexes import LEAST_F1
from bioaxes.axes.evaluation_result import (
    BETTER,
    BETTER_P,
    RECOVERY_METHODS,
    TOO_FEW,
    UNTESTED,
    VERSION,
    Evaluation,
    Recovery,
)
from bioaxes.axes.settings import STABLE
from bioaxes.wording import plural

YES, PARTLY, NO, UNKNOWN = "yes", "partly", "no", "unknown"
NO_COMPLEXES = (
    "This run has no GO cellular components. Give known complexes as a GMT, CORUM or Complex "
    "Portal file: upload it on the Evaluation page, or use bioaxes evaluate --complexes."
)
OUTDATED = "This evaluation is from an earlier release, without Leiden. Evaluate the run again."
SHUFFLED = "Genes shuffled"


@dataclass(frozen=True)
class Verdict:
    topic: str
    favourable: str
    """Whether it speaks for the axes: yes, partly, no or unknown."""
    headline: str
    evidence: str
    bars: dict[str, float]
    """The axes' own number first, and then those to compare it with."""
    spec: str = "{:,.0f}"


def verdicts(atlas: Atlas, result: Evaluation) -> list[Verdict]:
    return [
        _chance(atlas, result),
        _complexes(atlas, result),
        _stability(atlas),
        _captured(atlas, result),
        _alike(result),
    ]


def recovered_counts(recovery: Recovery) -> dict[str, int]:
    methods = recovery.methods.items()
    return {name: sum(f1 >= LEAST_F1 for f1 in modules.f1) for name, modules in methods}


def why_no_recovery(result: Evaluation) -> str:
    return NO_COMPLEXES if result.version == VERSION else OUTDATED


def _chance(atlas: Atlas, result: Evaluation) -> Verdict:
    real, shuffled = atlas.summary["supported_axes"], result.supported_when_shuffled
    evidence = f"Annotations support {real:,} of {plural(len(atlas.axes), 'axis', 'axes')}"
    if shuffled is None:
        name, shuffled = "Expected false", ceil(support.SUPPORTED_Q * real)
        evidence += f", at a false discovery rate of {support.SUPPORTED_Q:.0%} against shuffles."
    else:
        name = SHUFFLED
        evidence += f" (q ≤ {support.SUPPORTED_Q}), and {shuffled:,} once the genes are shuffled."
    holds = real > 2 * shuffled
    headline = f"The axes {'beat' if holds else 'do not beat'} chance."
    bars = {"Supported axes": real, name: shuffled}
    return Verdict("chance", YES if holds else NO, headline, evidence, bars)


def _complexes(atlas: Atlas, result: Evaluation) -> Verdict:
    if (recovery := result.recovery) is None:
        headline = "The axes have not been compared with Leiden."
        return Verdict("complexes", UNKNOWN, headline, why_no_recovery(result), {})
    counts = recovered_counts(recovery)
    own, best = counts["axes"], max(counts["weighted"], counts["plain"])
    favourable, how = (
        (YES, "more known complexes than")
        if own > best
        else (NO, "fewer known complexes than")
        if own < best
        else (PARTLY, "as many known complexes as")
    )
    headline = f"The axes recover {how} Leiden's best clustering."
    if own == best == 0:
        favourable, headline = NO, "Neither the axes nor Leiden recover a known complex."
    evidence = (
        f"They recover {own:,} of {plural(len(recovery.complexes), 'complex', 'complexes')} in "
        f"{recovery.source}, and Leiden at its best {best:,}. "
        + "Axes overlap and nest, which one clustering cannot. "
        * (atlas.settings.method == "local")
        + f"All Leiden runs pooled recover {counts['pooled']:,}, with "
        + f"{plural(recovery.methods['pooled'].count, 'cluster')}."
    )
    bars = {RECOVERY_METHODS[name]: counts[name] for name in ("axes", "weighted", "plain")}
    return Verdict("complexes", favourable, headline, evidence, dict(bars))


def _stability(atlas: Atlas) -> Verdict:
    axes = atlas.axes
    if axes["stability"].isna().all():
        evidence = "Measure it on the Evaluation page, or with bioaxes stability."
        if atlas.settings.method == "outside":
            evidence = "It needs refits, and this run's embedding was not made by bioaxes."
        return Verdict("stability", UNKNOWN, "Stability has not been measured.", evidence, {})
    is_stable, is_supported = axes["stability"] > STABLE, axes["support"] == support.SUPPORTED
    groups = {"supported axes": is_stable[is_supported], "other axes": is_stable[~is_supported]}
    if not is_supported.any():
        groups = {"axes": is_stable}
    kind, stable = next(iter(groups.items()))
    share = stable.mean()
    favourable, amount = (
        (YES, "Most") if share > 2 / 3 else (PARTLY, "Only some") if share > 1 / 3 else (NO, "Few")
    )
    evidence = (
        f"{stable.sum():,} of {len(stable):,} come back, with a cosine above {STABLE}, when a "
        "tenth of the edges is removed."
    )
    bars = {name.capitalize(): 100 * own.mean() for name, own in groups.items() if len(own)}
    headline = f"{amount} {kind} are stable."
    return Verdict("stability", favourable, headline, evidence, bars, "{:.0f}%")


def _captured(atlas: Atlas, result: Evaluation) -> Verdict:
    axes, *clusterings, shuffled = result.groupings
    clusters = min(clusterings, key=lambda grouping: abs(grouping.groups - axes.groups))
    own, rival, chance = (round(grouping.terms_pct) for grouping in (axes, clusters, shuffled))
    headline = "The axes capture more terms than shuffled genes do, "
    if own <= 2 * chance:
        favourable, headline = NO, "The axes capture hardly more terms than shuffled genes do."
        if own <= chance:
            headline = "The axes capture no more terms than shuffled genes do."
    elif own > rival:
        favourable, headline = YES, headline + "and more than gene clusters."
    else:
        favourable, headline = PARTLY, headline + "but no more than gene clusters."
    evidence = (
        f"{own}% of the {atlas.annotation_type} terms lie on an axis, and {chance}% once the genes "
        f"are shuffled. {rival}% are enriched in one of {clusters.name} of the same embedding."
    )
    bars = {"Axes": own, "Gene clusters": rival, SHUFFLED: chance}
    return Verdict("terms", favourable, headline, evidence, dict(bars), "{:.0f}%")


def _alike(result: Evaluation) -> Verdict:
    row = result.measures[0]
    if row.real is None:
        evidence = "Fewer than three axes have two terms or more."
        return Verdict("coherence", UNKNOWN, "Too few terms to say how alike.", evidence, {})
    bars = {"One axis": row.real.value, "Any two terms": row.real.reference}
    name = row.name.partition(",")[0]
    evidence = (
        f"{name} within an axis is {row.real.value:.2f}, and {row.real.reference:.2f} between any "
        "two terms."
    )
    if row.shuffled:
        bars[SHUFFLED] = row.shuffled.value
        evidence += f" Shuffled genes give {row.shuffled.value:.2f}"
    if row.real.value <= row.real.reference or (row.real.p or 0) > BETTER_P:
        favourable, headline = NO, "An axis's terms are not shown to be more alike than any two."
    elif row.verdict in (BETTER, UNTESTED):
        favourable, headline = YES, "An axis's terms are alike, more so than with shuffled genes."
    elif row.verdict == TOO_FEW:
        favourable, headline = PARTLY, "An axis's terms are alike."
        evidence += " The shuffle left too few terms to compare with"
    else:
        favourable, headline = (
            NO,
            "An axis's terms are alike, but no more than with shuffled genes.",
        )
        evidence += ", since nested terms share their genes. Likeness alone is no evidence"
    return Verdict("coherence", favourable, headline, evidence.rstrip(".") + ".", bars, "{:.2f}")
