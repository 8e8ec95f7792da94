"""Pages, forms and API routes for events."""
