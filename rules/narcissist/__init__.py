"""Narcissist: d10 action rolls, Span, Frag and Time Combat."""
