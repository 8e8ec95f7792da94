"""From a replay to a table: seasons, eligibility, ranks and explanations."""
