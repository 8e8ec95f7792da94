"""Pages and routes for the wall, the chat and announcements."""
