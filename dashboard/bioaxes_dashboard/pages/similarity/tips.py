"""What the Similarity page's numbers mean."""

MEASURES = {
    "deepsimdef": "A neural network that reads both genes' GO terms, trained on this run's pairs.",
    "resnik": "The information content (IC) of two terms' most specific common ancestor: −ln of "
    "the share of genes that have it. From 0 to about 10.",
    "lin": "The common ancestor's IC, as a share of the two terms' own. From 0 to 1.",
    "jiang": "One minus the IC that separates two terms, scaled by the largest IC. From 0 to 1.",
    "grasm": "The mean IC of two terms' disjunctive common ancestors. From 0 to about 10.",
    "aic": "The share of two terms' ancestors that they have in common, general ones weighing "
    "more. From 0 to 1.",
    "wang": "How much of two terms' ancestry is shared, near ancestors and is_a links weighing "
    "more. It uses GO's graph alone. From 0 to 1.",
    "simdef": "The cosine of the terms' definitions, as vectors of nearby words. From 0 to 1.",
    "simgic": "The IC of the terms that both genes have, as a share of all theirs, ancestors "
    "included. From 0 to 1.",
    "simui": "The number of terms that both genes have, as a share of all theirs, ancestors "
    "included. From 0 to 1.",
}
METRICS = {
    "f1": "The harmonic mean of precision and recall, on pairs of genes that training never saw. "
    "The cut-off was chosen on validation genes.",
    "auroc": "The chance that a linked pair of unseen genes outscores an unlinked one. 0.5 is "
    "guessing.",
    "f1_matched": "F1 against negatives that use each gene as often as the positives do, so that "
    "knowing the hubs does not help. Calling every pair linked gives 0.67.",
    "auroc_matched": "AUROC against negatives that use each gene as often as the positives do, so "
    "that knowing the hubs does not help. 0.5 is guessing.",
    "pearson": "The linear correlation of scores and values, on genes that training never saw.",
    "spearman": "The rank correlation of scores and values, on genes that training never saw.",
}
TIPS = {
    "all": "The mean over the aspects. One in which a gene has no term counts as 0.",
    "rank": "Its place among all genes that can be compared. Equal scores are ordered by "
    "simGIC, and = marks a place that is still shared. By default a ranking weighs each term's "
    "best match by its information, so that genes with a few common terms do not lead. "
    "deepSimDEF's ranking discounts hubs, which score high with any gene.",
    "lift": "How far the model's output (log-odds, for links) lies above its usual one for that "
    "gene. A hub scores high with any gene, and so has little lift.",
    "terms": "The gene's direct GO terms that this measure reads.",
    "cosine": "How alike the two terms' embeddings are, which come from their definitions alone.",
    "lin": "Lin similarity, which comes from GO's graph and the annotations alone.",
    "genes": "Genes annotated to this term, or to one below it.",
    "mean": "The gene's mean score with the others in the heatmap.",
    "within": "The mean score of the pairs in the heatmap.",
    "random": "The mean score among 60 genes drawn at random.",
    "method": "The ridge control scores each gene alone, so it can only find hubs. The Jaccard "
    "control is the share of direct terms in common.",
    "training": "Pairs with no held-out gene, negatives included. A pair of training genes scores "
    "a little better than an unseen one would.",
    "test": "Pairs whose genes were both held out. Every method was tested on the same ones.",
}
