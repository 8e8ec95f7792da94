"""How well rules forecast past plays, and tuning them to do better."""
