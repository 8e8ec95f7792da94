"""Announcements, webhooks, the chat command and the wall."""
