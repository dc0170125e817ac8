"""How alike terms are."""
