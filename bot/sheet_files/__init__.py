"""Characters in files: JSON exports, and rosters kept in spreadsheets."""
