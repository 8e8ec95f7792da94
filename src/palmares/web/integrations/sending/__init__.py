"""From the outbox to the receivers: each message's figures, its words, and its delivery."""
