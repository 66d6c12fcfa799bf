"""Making a character, and advancing them."""
