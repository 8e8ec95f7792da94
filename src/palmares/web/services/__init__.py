"""One function per change, shared by the pages, the API and the `club` commands."""
