"""Saved runs, the stage cache and the job queue."""

MAX_UPLOAD = 512 * 2**20
