"""A paragraph for a paper's methods section, true to one run."""

from bioaxes.axes import support
from bioaxes.axes.atlas import Atlas
from bioaxes.data import orthologs
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ASPECTS

CITATIONS = (
    "Doria-Belenguer S et al. (2024) The axes of biology: a novel axes-based network embedding "
    "paradigm to decipher the functional mechanisms of the cell. Bioinformatics Advances.",
    "Qiu J et al. (2018) Network embedding as matrix factorization: unifying DeepWalk, LINE, PTE, "
    "and node2vec. WSDM.",
    "Ding C et al. (2006) Orthogonal nonnegative matrix tri-factorizations for clustering. KDD.",
    "Perozzi B et al. (2014) DeepWalk: online learning of social representations. KDD.",
    "Benjamini Y and Hochberg Y (1995) Controlling the false discovery rate. Journal of the Royal "
    "Statistical Society B.",
    "Lin D (1998) An information-theoretic definition of similarity. ICML.",
)
_FACTORISATIONS = {
    "onmtf": "orthonormal non-negative matrix tri-factorisation",
    "nmtf": "non-negative matrix tri-factorisation",
}


def methods_paragraph(atlas: Atlas) -> str:
    summary, settings, report = atlas.summary, atlas.settings, atlas.dataset.report
    stated, files = atlas.record.settings, {file.role: _source(file) for file in report.files}
    terms = f"gene sets ({files['annotations']})"
    if report.in_ontology:
        evidence = "any evidence" if stated["evidence"] == "all" else stated["evidence"]
        terms = (
            f"GO {ASPECTS[stated['aspect']].replace('_', ' ')} terms ({files['annotations']}; "
            f"{evidence.replace(',', ', ')}; propagated over is_a and part_of in "
            f"{files['ontology']})"
        )
    sentences = [
        f"The axes were interpreted with bioaxes {atlas.record.bioaxes_version}, following "
        "Doria-Belenguer et al. (2024).",
        _embedding(atlas, files),
        f"The {summary['terms']:,} {terms} with at least {stated['min_genes']} genes in the "
        "network were projected onto the axes. Each was attached to the axis of its largest "
        "coordinate if "
        f"that was significant (q ≤ {settings.threshold:g}) in a {settings.sides}-sided test "
        f"with {settings.draws:,} "
        "permutations of the genes, corrected over the axes (Benjamini and Hochberg 1995).",
        _support(atlas),
        "Keywords were ranked by TF-IDF over the names of each axis's terms.",
    ]
    if report.in_ontology:
        source = {"structural": "descendants", "annotation": "annotated genes"}[
            settings.information
        ]
        sentences.append(
            f"Terms were compared by the similarity of Lin (1998), with information content from "
            f"their {source}. An axis's conservation degree is the number of taxa, of "
            f"{summary['panel_size']} ({files['panel']}), in which any of its terms is annotated."
        )
    if species := len(atlas.dataset.orthologs.taxa):
        tables = "; ".join(filter(None, [orthologs.SOURCES, files.get("orthologs")]))
        sentences.append(
            f"An axis's age is the oldest clade, over {species} species, with orthologues "
            f"({tables}) of a third of its members and of at least two."
        )
    return " ".join(sentences)


def _embedding(atlas: Atlas, files: dict[str, str]) -> str:
    summary, settings = atlas.summary, atlas.settings
    network = (
        f"The network ({files['network']}) had {summary['genes']:,} genes and "
        f"{summary['edges']:,} interactions"
    )
    if settings.method == "local":
        weighted = ", with their weights" * (atlas.dataset.network.dtype != bool)
        return (
            f"{network}{weighted}. Pairs of genes were weighted by their shared partners. Groups "
            "at all scales were drawn from two average-linkage trees, refined, and chosen by "
            "their density and separation so that no two had a Jaccard index above 0.5. They are "
            f"the members of the {summary['dimensions']:,} axes of a sparse non-negative "
            "factorisation, which used no annotations."
        )
    if settings.method == "outside":
        embedded = (
            f"was used to find the basis of an embedding made elsewhere ({files['embedding']})"
        )
    elif settings.method == "deepwalk":
        embedded = (
            "was used to find the basis of a DeepWalk embedding (Perozzi et al. 2014; 10 walks of "
            f"40 genes from each gene, window 5, seed {settings.seed})"
        )
    else:
        embedded = (
            f"was factorised by {_FACTORISATIONS[settings.method]} (Ding et al. 2006), solved by "
            f"coordinate descent with seed {settings.seed}"
        )
    return (
        f"{network} in its largest connected component. Its positive pointwise mutual information "
        f"matrix, for walks of up to 10 steps (Qiu et al. 2018), {embedded}, giving "
        f"{summary['dimensions']} axes with a relative squared error of {summary['rse']:.3f}. An "
        "axis's members are the densest group among its genes."
    )


def _support(atlas: Atlas) -> str:
    summary = atlas.summary
    called = (
        f"called supported at an empirical false discovery rate of at most {support.SUPPORTED_Q}"
    )
    if atlas.record.format_version == 1:
        return (
            "Each axis was scored by the smallest hypergeometric p between its genes and one of "
            f"its terms, and {called} against 100 shuffles of the genes; "
            f"{summary['supported_axes']} of the {summary['annotated_axes']} axes with terms were."
        )
    sources = ", ".join(atlas.dataset.naming_sets.sets["source"].unique())
    return (
        "Each axis was scored by the smallest hypergeometric p between its members and a gene set "
        f"({sources}; any evidence), and {called} against {support.SHUFFLES} shuffles among genes "
        f"of like degree; {summary['supported_axes']:,} were. Of those, {summary['named_axes']:,} "
        "were named after the set that fitted their members best."
    )


def _source(file: FileReport) -> str:
    return f"{file.file}, {file.release}" if file.release else file.file
