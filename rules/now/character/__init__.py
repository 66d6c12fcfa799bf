"""A N.O.W. character: what is stored, what follows from it, and its sheet."""
