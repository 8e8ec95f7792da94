"""Rule sets: a system, its parameters and the policy of the table."""
