"""Splitting pairs by their genes, so that no test gene is ever trained on."""

from dataclasses import dataclass

import numpy as np

from bioaxes.arrays import Array
from bioaxes.errors import SettingError
from bioaxes.similarity.pairs import Negatives, Pairs

MATCHED = "_matched"
FEWEST_PAIRS = 8
FEW_PAIRS = 4000
VALIDATION, VALIDATION_OF_FEW = (0.1, 1000), (0.25, 60)
"""The share of genes kept for validation, and how many pairs of two such genes suffice to decide
when to stop. Pairs with one training gene score too well: a model memorises a small set's hubs."""
MOST_TRAINING, MOST_CHECKS, MOST_TEST = 600_000, 6000, 20_000


@dataclass(frozen=True)
class Fold:
    training: Pairs
    """Neither gene is a test or validation gene."""
    validation: Pairs
    """One gene or both are validation genes, and neither is a test gene."""
    checks: Pairs
    """The validation pairs that tell when to stop."""
    plain: tuple[Pairs, Pairs]
    """`training` and `validation` with no matched negatives, for the control that finds hubs."""
    tests: dict[str, Pairs]
    """Both genes are test genes. The keys end the metrics' names: '' and, for labels, MATCHED."""
    cutoffs: dict[str, Pairs]
    """For labels: the validation pairs on which every method's cut-off is chosen."""


def gene_blocks(pairs: Pairs, genes: int, folds: int, seed: int) -> Array:
    """Return each gene's block, or −1 if it is in no pair."""
    blocks, paired = np.full(genes, -1), pairs.genes
    blocks[np.random.default_rng(seed).permutation(paired)] = np.arange(len(paired)) % folds
    return blocks


def split(
    pairs: Pairs, held_out: Array, negatives: Negatives | None, kind: str, rng: np.random.Generator
) -> Fold:
    """Make the fold that tests on the genes that are true in `held_out`.

    `negatives` is None for regression, and `kind` says which ones to train on.
    """
    test = pairs[held_out[pairs.first] & held_out[pairs.second]].sample(MOST_TEST, rng)
    rest = pairs[~held_out[pairs.first] & ~held_out[pairs.second]].sample(MOST_TRAINING, rng)
    share, enough = VALIDATION_OF_FEW if len(rest) < FEW_PAIRS else VALIDATION
    validating, candidates = np.zeros(len(held_out), bool), rng.permutation(rest.genes)
    validating[candidates[: int(np.ceil(share * len(candidates)))]] = True
    touches = validating[rest.first] | validating[rest.second]
    training, validation = rest[~touches], rest[touches]
    for name, part in ("test", test), ("training", training), ("validation", validation):
        _require_enough(name, part)
    # Prefer pairs of two validation genes, which are as new to the model as test pairs are.
    new = validation[validating[validation.first] & validating[validation.second]]
    checks = (new if len(new) >= enough else validation).sample(MOST_CHECKS, rng)
    plain, tests = (training, validation), {"": test}
    if negatives is None:
        return Fold(training, validation, checks, plain, tests, {})

    swapped, cutoffs = negatives.matched(checks, validating), {"": checks}
    if min(len(matched := negatives.matched(test)), len(swapped)) >= FEWEST_PAIRS:
        tests[MATCHED], cutoffs[MATCHED] = matched, swapped
    if kind != "uniform":
        training = _mixed(training, negatives.matched(training), kind, rng)
        validation = _mixed(validation, negatives.matched(validation, validating), kind, rng)
        checks = _mixed(checks, swapped, kind, rng)
        _require_enough("training", training)
    return Fold(training, validation, checks, plain, tests, cutoffs)


def _mixed(own: Pairs, matched: Pairs, kind: str, rng: np.random.Generator) -> Pairs:
    """Replace all of the negatives by matched ones, or half."""
    links, drawn = own[own.values == 1], matched[matched.values == 0]
    if kind == "matched":
        return links + drawn
    halves = (part.sample(len(part) // 2, rng) for part in (own[own.values == 0], drawn))
    return sum(halves, links)


def _require_enough(name: str, pairs: Pairs) -> None:
    if len(pairs) < FEWEST_PAIRS or len(np.unique(pairs.values)) < 2:
        found = f"{len(pairs)} {name} pairs" + " with one value" * (len(pairs) >= FEWEST_PAIRS)
        remedy = "Lower --folds, or give more pairs" if name == "test" else "Give more pairs"
        raise SettingError(
            f"Holding genes out leaves a fold only {found}, and it needs {FEWEST_PAIRS} or more "
            f"whose values differ. {remedy}.",
            field="folds",
        )
