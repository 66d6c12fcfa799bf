"""Reading and drawing pictures. Workers import it, so it knows nothing of Discord."""
