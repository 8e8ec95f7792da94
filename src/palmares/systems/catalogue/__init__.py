"""One module or package per rating system. They do not import one another."""
