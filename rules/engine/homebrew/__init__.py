"""A table's own entries. One is kept as the text of its fields, and an item is built from that."""
