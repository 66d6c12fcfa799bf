"""Time Combat, as a state machine that stops whenever it needs a person.

`state` is what is stored between commands, and `scene` is what a rule can see and touch. `sweep`
turns the wheel, `moves` is what people can do to it, and `stratagems/` holds what they declare.
"""
