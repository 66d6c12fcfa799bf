"""/help, made from the command tree and the examples."""
