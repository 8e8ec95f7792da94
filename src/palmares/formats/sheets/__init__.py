"""Hand-kept sheets: cells, then headers, then roles, then a shape, then the plain form."""
