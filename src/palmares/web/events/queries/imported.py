"""An event that was run elsewhere, as facts."""


def imported_facts(facts, plays, club):
    return facts
