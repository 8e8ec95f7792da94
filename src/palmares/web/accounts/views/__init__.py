"""Pages, forms and API routes for accounts."""
