"""Tournaments as a pure calculator: an event's facts in; the next pairings, or the table, out.

| Module | Gives |
|---|---|
| `facts` | `Event` and its parts. Entrants are numbered from 0, in seeding order |
| `checks` | `check_event`, `check_late_entry`, and the limits |
| `pairing` | `next_pairings`, `is_finished`, `resting_on` and `suggest` |
| `table` | `crosstable`: the standings, with each tie-break's working |
| `bracket` | `bracket`: a knock-out's matches, for display |
| `entrants` | `new_event`, from a list of names |
| `sources` | `event_from_plays` and `event_from_log` |
| `trf_reading`, `trf_writing` | `event_from_trf` and `write_trf` |
| `chances` | `winning_chances` |
"""
