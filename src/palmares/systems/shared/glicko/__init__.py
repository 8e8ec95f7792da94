"""The period-by-period update that Glicko and Glicko-2 share."""
