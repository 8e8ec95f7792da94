"""Pages, forms and API routes for players and titles."""
