"""How each system pairs. `events.pairing` chooses among them."""
