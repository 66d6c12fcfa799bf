"""/privacy, and clearing away what is no longer to be kept."""
