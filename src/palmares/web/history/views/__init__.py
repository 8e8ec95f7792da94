"""Pages, forms and API routes for the history."""
