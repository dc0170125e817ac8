"""The bioaxes dashboard. It only shows and calls what the library computes."""
