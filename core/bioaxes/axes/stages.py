"""The costly stages of the axes lens. Each turns its inputs into files that can be cached."""

import numpy as np
from scipy import sparse

from bioaxes.arrays import Sparse, pack, row_sizes, unpack
from bioaxes.axes.association import associate
from bioaxes.axes.geometry import factor_file, geometry, stored_factor
from bioaxes.axes.members import MEMBERS_FILE, find_members
from bioaxes.axes.settings import AxesSettings
from bioaxes.axes.suggestions import measure_precision
from bioaxes.axes.support import SUPPORT_FILE, measure_support
from bioaxes.bundle import Bundle, Files, encode
from bioaxes.data.dataset import Dataset
from bioaxes.data.naming_sets import LARGEST
from bioaxes.embedding.factorise import Factors, factorise
from bioaxes.embedding.local.factors import factorise_locally
from bioaxes.embedding.outside import fit_basis
from bioaxes.embedding.ppmi import Ppmi, ppmi
from bioaxes.errors import SettingError
from bioaxes.progress import Progress


def fit(
    network: Sparse, settings: AxesSettings, progress: Progress, x: Ppmi | None = None
) -> Factors:
    """Embed a network by one of our own methods. `x` is its PPMI matrix, if the caller has it."""
    dimensions, seed = settings.dimensions, settings.seed
    if settings.method == "local":
        return factorise_locally(network, dimensions, progress=progress)
    assert dimensions is not None
    x = x or ppmi(network, progress=progress)
    if settings.method == "deepwalk":
        from bioaxes.embedding.deepwalk import deepwalk  # gensim is slow to import.

        return fit_basis(x, deepwalk(network, dimensions, seed=seed, progress=progress))
    return factorise(x, dimensions, method=settings.method, seed=seed, progress=progress)


def embed(
    dataset: Dataset, settings: AxesSettings, progress: Progress, x: Ppmi | None = None
) -> Files:
    """Factorise the network, or find the basis of an embedding that was made elsewhere."""
    if dataset.embedding is not None:
        factors = fit_basis(ppmi(dataset.network, progress=progress), dataset.embedding)
    else:
        factors = fit(dataset.network, settings, progress, x)
    if factors.basis.shape[1] < 2:
        raise SettingError(
            "The network has fewer than two groups of genes that interact and share their "
            "partners. Give a larger network, or try --method onmtf.",
            field="method",
        )
    seed = 0 if settings.method == "local" else settings.seed
    return encode(
        factor_file("embedding", factors.embedding)
        | factor_file("basis", factors.basis)
        | {
            "fit.json": {"rse": factors.rse, "overlap": factors.overlap, "rounds": factors.rounds},
            "geometry.npz": geometry(factors.embedding, factors.basis, seed=seed),
        }
    )


def gather_members(dataset: Dataset, stages: Bundle) -> Files:
    placed, basis = stages.arrays("geometry.npz"), stored_factor(stages, "basis")
    membership = find_members(dataset.network, basis, placed["axis"], placed["loading"])
    return encode({MEMBERS_FILE: pack("members", membership)})


def judge(dataset: Dataset, stages: Bundle, seed: int, progress: Progress) -> Files:
    """Score the members against all annotations, and against what shuffled genes achieve."""
    membership = unpack("members", stages.arrays(MEMBERS_FILE))
    sets, degrees = dataset.naming_sets.genes, row_sizes(dataset.network)
    specific = sets[row_sizes(sets) <= LARGEST]
    found = measure_support(membership, specific, degrees, seed=seed, progress=progress)
    return encode({SUPPORT_FILE: found})


def attach_terms(
    dataset: Dataset, stages: Bundle, settings: AxesSettings, progress: Progress
) -> Files:
    """Test every term against the axes."""
    basis = stored_factor(stages, "basis")
    settings.require_draws(basis.shape[1])
    tested = associate(
        dataset.term_genes,
        basis,
        draws=settings.draws,
        seed=settings.seed,
        sides=settings.sides,
        progress=progress,
    )
    return encode({"association.npz": tested})


def suggestion_test(dataset: Dataset, stages: Bundle, seed: int) -> Files:
    coordinates = sparse.csr_array(stored_factor(stages, "embedding"), dtype=np.float32)
    measured = measure_precision(dataset.term_genes, dataset.adjacency, coordinates, seed=seed)
    return encode({"suggestions.json": measured})
