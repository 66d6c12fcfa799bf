"""/span: a Narcissist character's cards, outside Time Combat."""
