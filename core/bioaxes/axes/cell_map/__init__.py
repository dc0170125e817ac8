"""The map of the cell: axes in systems, systems in compartments, and where each is drawn."""
