"""What a game is written against. It knows no game itself."""
