"""Settings, start-up, backups and the server. These load before Django is set up."""
