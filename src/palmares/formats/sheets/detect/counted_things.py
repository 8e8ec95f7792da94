"""Words for what a sheet may count. No cell tells a column of these from a player's.

They only raise a question, and only where most columns have one, as any may be a nickname.
"""

from palmares.formats.values.words import words

_STATISTICS = (
    "total, mean, median, std, sigma, error, errors, value, count, high, low, upper, lower, min, "
    "max, best, worst, amount, price, cost, size, weight, height, distance, speed, accuracy, "
    "level, actual, target, budget, attendance, visitors, spectators, temperature"
)
_OF_SPORTS = (
    "kills, deaths, assists, damage, healing, headshots, scored, conceded, shots, saves, passes, "
    "corners, fouls, cards, tackles, rebounds, steals, blocks, turnovers, aces, faults, serves, "
    "hits, misses, runs, wickets, catches, tries, conversions, strikes, spares, splits, putts, "
    "fairways, greens, birdies, bogeys, pars, laps, checkouts, darts, throws, attempts, "
    "marqués, encaissés, tirs, geschossen, kassiert, gegentore, schüsse, забито, пропущено"
)
_OF_QUIZZES = (
    "history, geography, science, nature, music, film, films, movies, tv, pictures, picture, "
    "literature, books, food, drink, general, knowledge, entertainment, news, politics, sports, "
    "maths, trivia, anagrams, connections, histoire, géographie, musique, cinéma, geschichte, "
    "erdkunde, musik, wissen, история, география, музыка, кино"
)
_OF_BOARD_GAMES = (
    "birds, eggs, tucked, nectar, military, coins, treasury, wonder, wonders, civilian, commerce, "
    "guilds, cities, settlements, roads, knights, army, milestones, awards, greenery, tiles, "
    "routes, tickets, stations, fields, pastures, grain, vegetables, sheep, cattle, wheat, brick, "
    "lumber, wool, ore, money, workers, buildings, objectives, tricks, bid, bids, bags, rolls"
)
COUNTED = words(", ".join([_STATISTICS, _OF_SPORTS, _OF_QUIZZES, _OF_BOARD_GAMES]))
