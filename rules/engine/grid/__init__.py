"""A battlemap, and its geometry. It knows nothing of who stands on it."""
