"""The pages, by subject, each with its forms."""
