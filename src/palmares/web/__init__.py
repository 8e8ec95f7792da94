"""The club's site: a Django project that stores facts and derives every table from them."""
