"""How alike terms and genes are: the classic measures, term embeddings and deepSimDEF."""
