"""Any other game: a sheet of free fields, and a tracker that knows only initiative and HP."""
