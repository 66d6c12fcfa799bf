"""/encounter: fights that the GM prepares in private."""
