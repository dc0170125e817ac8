"""What an experiment gave: lists, rankings or whole result tables, for one or more conditions."""
