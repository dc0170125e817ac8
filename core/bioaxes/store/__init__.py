"""Saved runs, the stage cache and the job queue."""
