"""Changes to events."""
