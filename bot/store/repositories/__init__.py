"""One module for each kind of record, with who may read and change it."""
