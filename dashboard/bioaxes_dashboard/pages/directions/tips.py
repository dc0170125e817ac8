"""What each number on the page means."""

from bioaxes.directions.settings import LEVEL

TIPS = {
    "q": "The false discovery rate: p corrected for the number of tests (Benjamini–Hochberg).",
    "p": "How often random sets of as many informative genes, each with its own eigengene and "
    "direction, point together as well as this one.",
    "p_published": "The paper's p. It ranks genes by a direction made from the set itself, so "
    f"about 16% of random sets get below {LEVEL}. Use it only to compare with the paper.",
    "size": "The set's informative genes. Only these are used.",
    "angle": "Where it rises most: degrees anticlockwise from the right of the map.",
    "r": "The correlation of the gene's expression with the samples' position along its direction.",
    "turn": "The angle between its direction in this region and in all samples.",
    "global_q": "Its q in all samples. Blank if it was not tested there.",
    "samples": "The samples that were interpreted.",
    "detected": "The share of these samples in which its expression is not zero.",
    "tested": "The gene sets with neither too few nor too many informative genes.",
    "alike": "Further sets that rest on much the same genes, and are folded into it.",
    "apart": "Each class, or the region, is compared with all other samples.",
    "raised": "Genes that are higher here than in the other samples, by Wilcoxon's test on "
    f"normalised values (q < {LEVEL}), the strongest first.",
    "findings": "Functions and axes, counting those that rest on the same genes once.",
    "share": "Each gene's share of the eigengene. Highly expressed genes dominate it.",
}
