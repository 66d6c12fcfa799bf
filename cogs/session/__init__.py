"""/session and /party: a campaign from week to week."""
