"""What a saved run's tables and summary must hold."""

COLUMNS = {
    "genes": "gene symbol name entrez synonyms listed partners",
    "modules": "term name facet proteins edges specificity profit agreement",
    "facets": "facet label keywords modules theme coverage terms agreement",
    "keywords": "facet keyword count score",
    "terms": "term name facet",
    "starts": "start kept objective orthogonality quality rounds converged facets modules "
    "largest_jaccard agreement same_terms",
    "rounds": "start round moved objective",
    "gold": "method facet modules jaccard precision recall sets_matched sets",
}
SUMMARY = (
    "facets modules genes edges listed_genes covered_genes branch terms candidates starts rounds "
    "module_size converged objective agreement same_terms largest_jaccard"
)
