"""From stored facts to a Log and its tables, kept in memory until the club changes."""
