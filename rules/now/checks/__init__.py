"""Checks, and contests of several rounds."""
