"""An event of the test club, run through the API."""

NAMES = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy"]


class Running:
    def __init__(self, club, number):
        self.club, self.id, self.path = club, number, f"/events/{number}/"

    def pair(self):
        return self.club.api("post", f"events/{self.id}/rounds")

    def read(self):
        response = self.club.api("get", f"events/{self.id}")
        assert response.status_code == 200, response.content
        return response.json()

    def pairings(self):
        return [p | {"round": r["round"]} for r in self.read()["rounds"] for p in r["pairings"]]

    def open(self):
        return [each for each in self.pairings() if not (each["play"] or each["absent"])]

    def meetings(self, number):
        return [sorted(names(each)) for each in self.pairings() if each["round"] == number]

    def points(self):
        return {row["player"]: row["points"] for row in self.read()["standings"]}

    def send(self, pairing, sides, **headers):
        """`sides` are best first."""
        ranked = [{"players": side, "place": at} for at, side in enumerate(sides, 1)]
        return self.club.api("post", "plays", {"pairing": pairing, "sides": ranked}, **headers)

    def win(self, *finish):
        """The result of the open pairing of these players, who are best first."""
        pairing = next(each for each in self.open() if set(finish) <= set(names(each)))
        response = self.send(pairing["id"], [[name] for name in finish])
        assert response.status_code == 201, response.content
        return response.json()["id"]

    def play_round(self):
        """The name that is first in the alphabet wins."""
        for each in self.open():
            assert self.send(each["id"], sorted(each["sides"])).status_code == 201

    def play_out(self):
        for _round in range(30):
            self.play_round()
            assert self.pair().status_code == 200
            if self.read()["finished"]:
                return self.read()
        raise AssertionError("It does not end")

    def turn_round(self, play, *finish):
        stored = self.club.api("get", f"plays/{play}").json()
        sides = [{"players": [name], "place": at} for at, name in enumerate(finish, 1)]
        return self.club.api("put", f"plays/{play}", stored | {"sides": sides})


class Run(Running):
    def __init__(self, club, system, entrants=4, name="Open", game="Chess", pair=True, **more):
        entrants = NAMES[:entrants] if isinstance(entrants, int) else entrants
        body = {"name": name, "game": game, "system": system, "entrants": entrants, **more}
        response = club.api("post", "events", body)
        assert response.status_code == 201, response.content
        super().__init__(club, response.json()["id"])
        if pair:
            assert self.pair().status_code == 200


def names(pairing):
    return [name for side in pairing["sides"] for name in side]
