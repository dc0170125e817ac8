"""How well axes survive the loss of edges, and another start of the solver."""
