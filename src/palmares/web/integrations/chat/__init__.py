"""The chat command: one grammar and one set of answers for Slack and Discord."""
