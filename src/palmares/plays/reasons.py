"""Why a play is not rated. The log holds the English words; they are translated when shown."""

from palmares.language import N_

SOLO = N_("solo")
COOPERATIVE = N_("co-operative")
NO_RESULT = N_("no result")
NO_PLAYERS = N_("no players")
UNFINISHED = N_("unfinished")
FORFEIT = N_("forfeit")
IGNORED = N_("marked as not counting")
UNGRADED = N_("waiting for the title's grades")
