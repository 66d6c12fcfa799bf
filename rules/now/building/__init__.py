"""Making a character, advancing them, and their shopping."""
