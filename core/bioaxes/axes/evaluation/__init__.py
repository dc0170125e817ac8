"""How well a run's axes capture biology, beside gene clusters and shuffled genes."""
