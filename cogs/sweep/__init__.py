"""/sweep: Time Combat. The channel sees a tracker, and each member a private view."""
