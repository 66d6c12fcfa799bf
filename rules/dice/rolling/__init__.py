"""Rolling what has been read, and writing out the result."""
