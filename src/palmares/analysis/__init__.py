"""What a log says about rules and about plays to come."""
