"""Third step: turn each shape of sheet into the plain form."""
