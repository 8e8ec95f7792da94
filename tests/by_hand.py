"""Elo and club points written straight from docs/rules.md, sharing nothing with the package."""

import math
from collections import Counter, defaultdict
from fractions import Fraction


def sides_of(play):
    sides = defaultdict(list)
    for entry in play.entries:
        sides[entry.team or entry.player].append(entry)
    return list(sides.values())


def elo(plays, k_of=lambda rating, games: 16, advantage=0, whole=False):
    rating, games = defaultdict(lambda: 1500), Counter()
    for play in plays:
        sides = sides_of(play)
        level = [
            sum(rating[e.player] for e in side) / len(side) + advantage * (side[0].seat == 1)
            for side in sides
        ]
        place = [side[0].place or math.inf for side in sides]
        for i, side in enumerate(sides):
            surprise = sum(
                (place[i] < place[j])
                + (place[i] == place[j]) / 2
                - 1 / (1 + 10 ** ((level[j] - level[i]) / 400))
                for j in range(len(sides))
                if j != i and min(place[i], place[j]) < math.inf
            )
            for name in (entry.player for entry in side):
                new = rating[name] + k_of(rating[name], games[name]) * surprise / (len(sides) - 1)
                rating[name] = math.floor(round(new, 9) + 0.5) if whole else new
                games[name] += 1
    return dict(rating)


def placement(place, sides):
    earned = sides - 2 * (place - 1)
    return earned - 1 if earned <= 1 else earned


def club_points(plays, titles, steps, scale, own):
    grades = {title.name: sum(title.grades) for title in titles}
    total, count = Counter(), Counter()
    for play in plays:
        sides = sides_of(play)
        n, placed = len(sides), sum(side[0].place is not None for side in sides)
        count.update((entry.player, play.game) for entry in play.entries)
        step = {
            entry.player: Fraction(steps[min(count[entry.player, play.game], len(steps)) - 1])
            for entry in play.entries
        }
        for side in sides:
            span = [side[0].place] if side[0].place else range(placed + 1, n + 1)
            earned = Fraction(sum(placement(place, n) for place in span), len(span))
            others = [step[entry.player] for other in sides if other is not side for entry in other]
            for entry in side:
                factor = step[entry.player] if own and earned < 0 else sum(others) / len(others)
                points = Fraction(grades[play.game], 3) * scale / 5 * factor * earned
                total[entry.player] += math.ceil(points) if points > 0 else math.floor(points)
    return dict(total)
