"""One module per rating system, and the frame that they share."""
