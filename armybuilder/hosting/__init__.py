"""What running on the internet takes: guards, static files, health, preparing a home, and backups."""
