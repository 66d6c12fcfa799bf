"""/map, and the picture that other cards borrow."""
