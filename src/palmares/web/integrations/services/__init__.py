"""Changes to displays, chat links and destinations."""
