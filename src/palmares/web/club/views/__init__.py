"""Pages, forms and API routes for the club as a whole."""
