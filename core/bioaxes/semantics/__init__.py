"""What terms and texts mean: information content, term similarity, keywords and enrichment."""
