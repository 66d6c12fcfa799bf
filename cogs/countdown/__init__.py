"""/countdown: named pools of dice that run out."""
