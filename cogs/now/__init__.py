"""/now: what N.O.W. has between fights, and the GM's aids."""
