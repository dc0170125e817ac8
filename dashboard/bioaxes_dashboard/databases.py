"""Genes' and terms' pages in their own databases."""

GENE_PAGE = "https://www.ncbi.nlm.nih.gov/gene/"
_TERM_PAGES = {
    "GO:": "https://amigo.geneontology.org/amigo/term/",
    "R-": "https://reactome.org/content/detail/",
}


def term_page(term: str) -> str | None:
    pages = (page + term for start, page in _TERM_PAGES.items() if term.startswith(start))
    return next(pages, None)
