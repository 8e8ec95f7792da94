"""Pages, forms and API routes for imports."""
