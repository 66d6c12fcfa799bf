"""What every rule uses: its errors, names, randomness and house rules."""
