"""What each number means, as tooltips say it."""

from bioaxes.axes import support
from bioaxes.axes.discoveries import FEW_TERMS, SPECIFIC

TIPS = {
    "axis": "The axis's number in this run. Numbers do not carry over to other runs.",
    "label": (
        "The term that fits a supported axis's members best, with its source and how many of them "
        "it lists. If none fits, their family or the leading members, which claims no function."
    ),
    "label_basis": (
        "Where the label is from, and how many members it is true of. The axes are found without "
        "any annotation, and named afterwards."
    ),
    "members": "The genes that make up the axis, the leading first. A gene may be in several axes.",
    "weight": (
        "A member's weight in the axis, where the leading one has 1. A gene that is only near has "
        "its largest coordinate here, but is not part of the machine."
    ),
    "binds": "How many of the axis's members the gene interacts with.",
    "listed": "Whether the term in the axis's label lists the gene.",
    "known": (
        f"How many specific terms, of any type and with at most {SPECIFIC} genes, list the gene: "
        f"none, little (up to {FEW_TERMS}), or more, but other than this machine's."
    ),
    "binds_listed": "How many of the members that the naming term lists the gene interacts with.",
    "member_edges": "Interactions among the members.",
    "evidence": (
        "From 0 to 1, and high for a gene that binds most members and little else: the geometric "
        "mean of those two shares. An axis has the median of its members'."
    ),
    "density": "The share of the pairs of its members that interact.",
    "inside": "Axes may nest: one lies inside a larger one that has four fifths of its members.",
    "member_of": "An axis that has the gene as a member: of several, the one nearest the term.",
    "support_q": (
        "How far to trust the axis: the share of axes this good that shuffled genes would give "
        f"too (a false discovery rate). At or below {support.SUPPORTED_Q}, it is supported. "
        "Above that it is uncharacterised if dense and stable, and otherwise at chance level."
    ),
    "stability": (
        "How well the axis survives the loss of a tenth of the edges: its mean cosine with the "
        "nearest axis of several fresh fits. Above 0.8, it comes back much the same."
    ),
    "stays": "The share of refits, without a tenth of the edges, that put it on this axis again.",
    "theme": (
        "Compartments, and the systems in them. A percentage is the share of a group's axes that "
        "its name is true of: at least half of their members have that term. A name in italics "
        "claims no term."
    ),
    "list_q": (
        "The chance that as many random genes of the background do as well, corrected for the "
        "number of tests (a false discovery rate)."
    ),
    "list_side": "Whether its genes went up or down.",
    "list_genes": "Its genes on the list, or in the fifth of the ranking at that end.",
    "list_size": "Its genes that were measured.",
    "list_folded": "Sets that rest on the same genes fold into the best one. Click to open it.",
    "list_score": "How much of the list reaches the gene by diffusion over shared partners.",
    "list_value": "The gene's own value in your table.",
    "list_axis": "Of the axes that have the gene as a member, the one richest in the list's genes.",
    "list_cutoff": (
        "Test a list in place of the ranking: the rows with at most this adjusted p, or with at "
        "least this size of the column that you choose."
    ),
    "precision": "How often suggestions with such a score were right for genes with hidden terms.",
    "voting_partners": "The gene's interaction partners that have the term.",
    "suggesting_axis": "The one of the gene's axes that speaks most for the term.",
    "relation": (
        "Match: each is the other's nearest. Nested: a part, or the whole, of an axis that is "
        "nearer still. Split: it is nearest to several separate axes of the second run. Merge: the "
        "reverse. Only: nothing in the other run is close enough."
    ),
    "shared": "The members, or by terms the terms, that the two axes have in common.",
    "similarity": (
        "From 0 to 1: the cosine of the two axes, over what both runs have. For a lone axis, with "
        "its nearest. Axes that share only one member have 0."
    ),
    "chance": "The two axes' best similarities in 19 shuffles, averaged. A link must beat it.",
    "terms": "Terms whose largest coordinate is on this axis, and significantly so.",
    "genes": "Genes whose largest coordinate is on this axis.",
    "lin": (
        "Mean Lin similarity between the axis's terms: 0 if unrelated in GO, 1 if identical. "
        "Chance-level axes score high too, so it does not show that an axis is real."
    ),
    "gene_overlap": "Mean share of genes that two of the axis's sets have in common (Jaccard).",
    "age": (
        "The oldest clade with orthologues of a third of the axis's members, and of at least two. "
        "Distant orthologues are easily missed, so the axis may be older."
    ),
    "ortholog_degree": (
        "The number of species, its own included, with orthologues of a third of the axis's "
        "members, and of at least two."
    ),
    "conservation_class": (
        "The oldest group in which one of the axis's terms is annotated. One general term is "
        "enough, so this is not the axis's age."
    ),
    "conservation_degree": (
        "The number of taxa in which at least one of the axis's terms is annotated. It compares "
        "only between runs with the same panel of taxa."
    ),
    "keywords": (
        "The words that set this axis apart from the others (its ASFA), strongest first. "
        "Click one to light up what lies behind it."
    ),
    "q": "The permutation test's p for the term on this axis, corrected for the number of axes.",
    "term_genes": "Genes of the network that the term annotates.",
    "genes_on_axis": "How many of the term's genes are also genes of this axis.",
    "overlap_p": (
        "The chance of sharing this many genes with the axis (hypergeometric, uncorrected)."
    ),
    "term_taxa": "The number of taxa of the panel in which the term is annotated.",
    "loading": "The gene's coordinate on this axis.",
    "partners": "The gene's interaction partners in the whole network.",
    "count": "How often the word occurs in the axis's term names or gene descriptions.",
    "score": "TF-IDF: higher for words that are common on this axis and rare on the others.",
    "pair_lin": "Lin similarity of the two terms: 0 if unrelated in GO, 1 if identical.",
    "kind": (
        "'same' if half or more of the smaller term's genes on the axis have the other term too, "
        "which alone can put both there; otherwise each has its 'own'."
    ),
    "edges": "Interactions between the axis's genes that have only one term, and only the other.",
    "lin_p": "Axes whose mean Lin similarity is in the lowest 5% of a normal fit to all axes'.",
    "rse": "The share of the network's PPMI matrix that the embedding reproduces: 1 − RSE.",
}

MEASURES = {
    "Lin similarity": "0 if two terms are unrelated in GO, 1 if identical. Higher is closer.",
    "Gene overlap": "The share of their genes that two sets have in common. Higher is closer.",
    "Path in GO": "The fewest links between two terms, up or down. Lower is closer.",
    "Cosine distance (FMM)": "Between two terms' vectors in the embedding. Lower is closer.",
    "Network density": "The share of pairs of an axis's genes that interact, averaged over axes.",
    "Network distance": (
        "The mean shortest path between the genes that two types of terms annotate. "
        "Lower is closer."
    ),
}

SUGGESTING = {
    "axes": "Terms that are common among the genes along the same axes.",
    "neighbours": "Terms that are common among the gene's interaction partners.",
    "propagation": "Terms that are common among the genes within three steps, the nearest most.",
}

VERDICTS = {
    support.SUPPORTED: "Its genes share annotations more than shuffled genes do.",
    support.UNCHARACTERISED: "Dense and stable, but no annotation explains it: a lead to follow.",
    support.CHANCE_LEVEL: "Shuffled genes do this well too. Do not report it as a finding.",
    support.NO_TERMS: "No term reached significance, so its genes are the only clue.",
}
