"""The dice language: reading a roll, rolling it, and counting its odds."""
