"""The database itself: connections, locks, migrations and backups."""
