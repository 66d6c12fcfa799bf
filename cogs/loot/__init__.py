"""/give, /pay, /split and /loot."""
