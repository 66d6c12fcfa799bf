"""The GM's aids between fights."""
