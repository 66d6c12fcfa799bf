"""What every interaction goes through: admission, its origin, and errors."""
