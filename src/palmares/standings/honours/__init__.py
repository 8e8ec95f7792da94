"""The roll of honour: champions, awards and record scores."""
