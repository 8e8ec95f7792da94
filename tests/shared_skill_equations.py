"""Shared skill with its default parameters, written from "The equations" in its page.

It shares no code with the product, and takes dated plays. The section numbers are the page's.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations, groupby
from math import exp, inf, log, pi, sqrt, tanh

import numpy as np

Q = log(10) / 400
YEAR = 365.25
W0, S0 = np.array([0.5, 0.18, 0.12]), np.array([0.1, 0.27, 0.28])
SEAT = 4


def logistic(x):
    return 1 / (1 + exp(-x))


def g(variance):
    return 1 / sqrt(1 + pi * variance / 8)


@dataclass
class Side:
    players: list
    place: float
    """Infinite if unplaced."""
    first_seat: bool
    score: float | None
    sets: tuple = ()
    y: float | None = None
    x: np.ndarray = None
    recorded: list = field(default_factory=list)


@dataclass
class Game:
    day: int
    title: str
    sides: list
    features: dict = field(default_factory=dict)
    m: float = 0

    @property
    def players(self):
        return [player for side in self.sides for player in side.players]

    @property
    def o(self):
        return 1 / (1 + 0.17 * (len(self.sides) - 2))


def result(one, other):
    """None where there is no duel."""
    if one.place == other.place:
        return None if one.place == inf else 0.5
    return float(one.place < other.place)


def side_means(game, per_player):
    return np.array([np.mean([per_player[p] for p in side.players], 0) for side in game.sides])


def add_features(games, start):
    """Section 1."""
    days, times, practice = defaultdict(list), Counter(), {}
    for game in games:
        for player in game.players:
            days[player].append(game.day)
            earlier = [day for day in days[player] if day < game.day]
            h = 10 + (start[player].plays or 0 if player in start else 0)
            key = player, game.title
            times[key] += 1
            r, then, x = practice.setdefault(key, (0, game.day, 1))
            if then < game.day:
                r = (r + times[key] - x) * exp(-(game.day - then) / YEAR)
                practice[key] = r, game.day, times[key]
            game.features[player] = np.array(
                [
                    10 / h * len(earlier) / (len(earlier) + h),
                    log(1 + sum(exp(-(game.day - day) / 90) for day in earlier)),
                    (days[player][0] - games[0].day) / YEAR / 10,
                    r / (r + 2) if game.title else 0,
                ]
            )
        own = [(side.first_seat, log(len(side.players))) for side in game.sides]
        x = np.hstack([side_means(game, game.features), own])
        for side, row in zip(game.sides, x - x.mean(0), strict=True):
            side.x = row


def add_margins(games):
    """Section 2."""
    seen, usual = Counter(), Counter()
    for game in games:
        in_sets = bool(game.sides[0].sets)
        scored = [side for side in game.sides if in_sets or side.score is not None]
        if len(scored) < 2:
            continue
        title = game.title, in_sets
        u = np.array([np.mean(side.sets) if in_sets else side.score for side in scored], float)
        u -= u.mean()
        places = [min(side.place, len(game.sides)) for side in scored]
        if not in_sets and len(set(places)) > 1 and abs(u @ places) < 1e-9:
            continue
        seen[title] = min(seen[title] + 1, 500)
        usual[title] += (sqrt(2 * (u @ u) / (len(u) - 1)) - usual[title]) / seen[title]
        if usual[title] > 0:
            game.m = 0.8 * seen[title] / (seen[title] + 1)
            for side, own in zip(
                scored, -u if u @ places > 1e-9 and not in_sets else u, strict=True
            ):
                side.y = own * 2 * log(2) / usual[title]


@dataclass
class Normal:
    mean: float
    variance: float

    def update(self, gradient, precision):
        self.variance /= 1 + self.variance * precision
        self.mean += self.variance * gradient


class Player:
    def __init__(self, model, start, opens_titled):
        self.new = start is None
        self.start = 0 if self.new else Q * (start.rating - 1500)
        variances = np.array([model.spread, model.form, model.affinity]) ** 2
        if start and start.deviation:
            variances *= (Q * start.deviation) ** 2 / (variances @ [1, 1, opens_titled])
        self.state, self.C = np.zeros(2), np.diag(variances[:2])
        self.affinity = defaultdict(lambda: Normal(0, variances[2]))
        self.first_variance = opens_titled * variances[2]
        self.H, self.plays, self.last_day = Normal(0, (20 * Q) ** 2), Counter(), None

    def skill(self, title):
        mean, variance = self.state.sum(), self.C.sum()
        if not (title or self.plays):
            return mean, variance + self.first_variance
        shares = {title: 1} if title else {t: n / self.plays.total() for t, n in self.plays.items()}
        mean += sum(share * self.affinity[t].mean for t, share in shares.items())
        return mean, variance + sum(s**2 * self.affinity[t].variance for t, s in shares.items())


class Submodel:
    """Section 3."""

    def __init__(self, games, start, luck, spread, affinity, drift, form, form_days, reversion):
        self.spread, self.affinity, self.drift = Q * spread, Q * affinity, Q * drift
        self.form, self.form_days, self.reversion = Q * form, form_days, reversion
        first_title = {player: game.title for game in games[::-1] for player in game.players}
        self.players = {p: Player(self, start.get(p), bool(t)) for p, t in first_title.items()}
        self.b = [Normal(0, deviation**2) for deviation in (95 * Q, 30 * Q, 0.1, 0.2, 40 * Q, 0.2)]
        self.b[3].mean = 220 * Q
        self.t, self.log_k = {"": Normal(0, 0)}, {"": Normal(0, 0)}
        for title in {game.title for game in games} - {""}:
            self.t[title] = Normal(0, 0.1**2)
            k = (0.25, 0.55, 0.8, 1, 1.2, 1.4)[luck[title]] if title in luck else 1
            self.log_k[title] = Normal(log(k), 0.65**2)

    def age(self, player, day):
        if player.last_day is not None:
            d = day - player.last_day
            years = d / YEAR * (1 + d / (d + 100))
            a, f = exp(-self.reversion * years), exp(-YEAR * years / self.form_days)
            fade = np.diag([a, f])
            player.state = fade @ player.state
            player.C = fade @ player.C @ fade
            player.C += np.diag([self.drift**2 * years, (1 - f**2) * self.form**2])
        player.last_day = day

    def strengths(self, game):
        present = [self.players[name] for name in game.players]
        levels = [player.start + player.state[0] for player in present if not player.new]
        for player in present:
            if player.new:
                player.state[0] = 0.5 * np.mean(levels or [0])
        strength, variance = [], []
        for side in game.sides:
            members = [self.players[name] for name in side.players]
            own = [p.start + p.skill(game.title)[0] + side.first_seat * p.H.mean for p in members]
            shared = side.x @ [b.mean for b in self.b] + self.t[game.title].mean * side.x[SEAT]
            strength.append(np.mean(own) + shared)
            variance.append(sum(p.skill(game.title)[1] for p in members) / len(members) ** 2)
        return np.array(strength), np.array(variance), exp(self.log_k[game.title].mean)

    def open_day(self, games):
        for game in games:
            for name in game.players:
                self.age(self.players[name], game.day)
        for game in games:
            strength, variance, k = self.strengths(game)
            for side, s, v in zip(game.sides, strength, variance, strict=True):
                side.recorded.append((k * s, k**2 * v))

    def duels(self, game, strength, variance, k):
        gradient, precision = np.zeros((2, len(game.sides)))
        for i, one in enumerate(game.sides):
            for j, other in enumerate(game.sides):
                if i == j or result(one, other) is None:
                    continue
                c = k * g(k**2 * (variance[i] + variance[j]))
                z = c * (strength[i] - strength[j])
                e, p = result(one, other) - logistic(z), logistic(z) * (1 - logistic(z))
                if one.y is not None and other.y is not None:
                    w = 2 * result(one, other) - 1
                    miss = w * max(w * (one.y - other.y), 0) * c / k - z
                    e = (1 - game.m) * e + game.m * 1.8 * tanh(0.35 * miss / 1.8)
                    p = (1 - game.m) * p + game.m * 0.35
                gradient[i] += game.o * c * e / (1 - c**2 * p * variance[i])
                precision[i] += game.o * c**2 * p / (1 - c**2 * p * variance[i])
        return gradient / (1 + precision * variance), precision / (1 + precision * variance)

    def learn_player(self, player, title, first_seat, gradient, precision):
        k = player.C @ [1, 1]
        player.new = False
        player.state += k * gradient
        player.C += np.diag([(3 * Q) ** 2, 0]) - np.outer(k, k) * precision
        if title:
            affinity = player.affinity[title]
            affinity.mean += affinity.variance * gradient
            affinity.variance -= affinity.variance**2 * precision
            player.plays[title] += 1
        if first_seat:
            player.H.update(gradient, precision)

    def learn(self, game):
        """Returns the players' four coefficients as they were before the shared step."""
        strength, variance, k = self.strengths(game)
        gradient, precision = self.duels(game, strength, variance, k)
        for side, slope, curve in zip(game.sides, gradient, precision, strict=True):
            s = len(side.players)
            for name in side.players:
                player = self.players[name]
                self.learn_player(player, game.title, side.first_seat, slope / s, curve / s**2)
        before = np.array([b.mean for b in self.b[:4]])
        n, x, log_k = len(game.sides), np.array([s.x for s in game.sides]).T, self.log_k[game.title]
        shared = [*zip(self.b, x, strict=True), (self.t[game.title], x[SEAT])]
        for quantity, feature in [*shared, (log_k, strength - strength.mean())]:
            quantity.update(gradient @ feature, precision @ feature**2 * n / (n - 1))
        log_k.mean = min(max(log_k.mean, -2), 2)
        return before


class Blend:
    """Section 4."""

    def __init__(self, players):
        self.players, self.W, self.M, self.B = players, W0.copy(), np.zeros((3, 3)), np.zeros(3)

    def duels(self, game):
        """Each duel's result, D and v."""
        for one, other in combinations(game.sides, 2):
            if result(one, other) is not None:
                starts = [np.mean([self.players[p].start for p in s.players]) for s in (one, other)]
                d, records = starts[0] - starts[1], zip(one.recorded, other.recorded, strict=True)
                v = [(i[0] - j[0]) * g(i[1] + j[1]) - d for i, j in records]
                yield result(one, other), d, np.array(v)

    def learn(self, game):
        self.M, self.B = self.M * (1 - 1 / 6000), self.B * (1 - 1 / 6000)
        for won, d, v in self.duels(game):
            p = logistic(d + self.W @ v)
            self.M += game.o * p * (1 - p) * np.outer(v, v)
            self.B += game.o * (won - p + p * (1 - p) * (self.W @ v)) * v
        for k in [0, 1, 2] * 2:
            slope = self.B[k] - (self.M @ self.W)[k] + (W0[k] - self.W[k]) / S0[k] ** 2
            self.W[k] = min(max(self.W[k] + slope / (self.M[k, k] + 1 / S0[k] ** 2), 0.01), 2)


def rating_features(games, table):
    """Section 5: for each play, x' by player."""
    history, play_means = defaultdict(list), []
    for number, game in enumerate(games, 1):
        shown = {}
        for player, features in game.features.items():
            history[player].append(features)
            averaged = [False, True, False, not table]
            shown[player] = np.where(averaged, np.mean(history[player], 0), features)
        play_means.append(side_means(game, shown).mean(0))
        recent = np.mean(play_means[2 * number // 3 :], 0)
        yield {player: x - recent for player, x in shown.items()}


def held(game, side, old, new):
    places = [other.place for other in game.sides]
    if places.count(side.place) == 1 and side.place in (min(places), max(places)):
        return max(old, new) if side.place == min(places) else min(old, new)
    return new


def rate(games, start, luck, table=None):
    """Every duel's forecast; and the (rating, deviation) of each player, overall or at a title."""
    add_features(games, start)
    add_margins(games)
    models = [
        Submodel(games, start, luck, *values)
        for values in (
            (50, 55, 8, 26, 70, 0),
            (650, 280, 52, 26, 70, 0),
            (50, 55, 35, 130, 550, 0.2),
        )
    ]
    blend, features = Blend(models[0].players), rating_features(games, table)
    forecasts, standings = [], {}
    for _day, today in groupby(games, lambda game: game.day):
        today = list(today)
        for model in models:
            model.open_day(today)
        forecasts += [logistic(d + blend.W @ v) for game in today for _, d, v in blend.duels(game)]
        for game in today:
            coefficients, x, w = [model.learn(game) for model in models], next(features), blend.W
            for side in game.sides if table in (None, game.title) else ():
                for name in side.players:
                    skill, variance = np.array([m.players[name].skill(table) for m in models]).T
                    mean = skill + np.array(coefficients) @ x[name]
                    first = 1500 + blend.players[name].start / Q
                    new = first + w @ (mean * [g(v) for v in variance]) / Q
                    rating = held(game, side, standings.get(name, [first])[0], new)
                    drift = w @ [model.drift for model in models]
                    idle = drift**2 * (games[-1].day - game.day) / YEAR
                    standings[name] = rating, sqrt((w @ variance**0.5) ** 2 + idle) / w.sum() / Q
            blend.learn(game)
    return forecasts, standings
