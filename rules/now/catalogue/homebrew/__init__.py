"""N.O.W.'s entries as a GM types them."""
