"""What every subject of the site shares: access, changes, the snapshot and jobs."""
