"""N.O.W.: pools of d6 against benchmarks."""
