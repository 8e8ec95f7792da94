"""Pages, forms and API routes for leaderboards."""
