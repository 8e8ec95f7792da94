"""The frame of a rating system, the catalogue of systems, and the code that they share."""
