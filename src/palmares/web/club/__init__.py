"""The club as a whole: its first run, its settings and its exports."""
