"""The axes lens: what each axis of a network's embedding does."""
