"""The roll of honour, and each player's honours."""
