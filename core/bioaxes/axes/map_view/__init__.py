"""What a user asks of the map of the cell: a part of it, a search, or their own values."""
