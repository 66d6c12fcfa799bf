"""Time Combat, as a state machine that stops whenever it needs a person.

`state` is what is stored between commands, `scene` is what a rule can see and touch,
`stratagems` holds one function for each Stratagem, and `sweep` turns the wheel.
"""
