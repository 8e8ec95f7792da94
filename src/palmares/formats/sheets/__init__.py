"""Hand-kept sheets. Each passes through `load`, then `detect`, then `shapes`."""
