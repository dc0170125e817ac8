"""Networks, annotations, genes and the ontology, read from the files that people have."""
