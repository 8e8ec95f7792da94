"""Files that programs write: BG Stats, BoardGameGeek, PGN and TRF."""
