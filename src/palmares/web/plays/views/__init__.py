"""Pages, forms and API routes for plays."""
