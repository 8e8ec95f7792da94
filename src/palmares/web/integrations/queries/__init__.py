"""What the wall, the chat and announcements read."""
