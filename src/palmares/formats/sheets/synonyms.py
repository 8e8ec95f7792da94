"""The words of headers, put into English.

The cells cannot show which of two columns of names holds the winner, nor that a lone number is a
score. So those words are listed in many languages, and the rest in four. None may be a
common name, as a header may be a player's.
"""

import re

from palmares.formats.values.words import words

_SYNONYMS = {
    "player": "p, j, joueur, joueuse, spieler, spielerin, игрок, игрока, participant, teilnehmer, "
    "участник, competitor, driver, fencer, person, user, member, pseudo, spielername, playername, "
    "jugador, giocatore, jogador, speler, gracz, spelare",
    "name": "nom, prénom, nickname, username, имя, фамилия, фио, название, names, "
    "displayname, vorname, nachname, surname, forename, nome, naam",
    "players": "joueurs, игроки, игроков, participants, jugadores, giocatori, jogadores, spelers",
    "team": "t, side, équipe, camp, mannschaft, команда, команды, pair, paire, пара, "
    "equipo, squadra, drużyna, pareja, coppia, dupla",
    "opponent": "opp, opponents, opposition, adversaire, adversaires, rivales, "
    " gegner, соперник, противник, соперника, oponente, "
    "rival, avversario, tegenstander, rywal, przeciwnik, adversário, motståndare",
    "play": "match, partie, partien, партия, партии, матч, матча, race, manche, playid, matchid, "
    "matchup, "
    "quiz, квиз, partido, partida, partita, wedstrijd, mecz",
    "game": "jeu, spiel, игра, игры, boardgame, brettspiel, juego, gioco, jogo, spel",
    "title": "titre, titel, spielname, gamename, discipline, sport",
    "id": "no, nr, n, num, number, numéro, nummer, номер, ид, uuid, #",
    "day": "jour, tag, день",
    "month": "mois, monat, месяц",
    "year": "année, jahr, год",
    "date": "datum, дата, datetime, when, spieldatum, fecha",
    "stamp": "timestamp, horodateur, zeitstempel",
    "time": "heure, uhrzeit, zeit, время",
    "position": "pos, позиция, posición, posizione, posição, positie",
    "place": "places, platz, место, placement, placing, finish, platzierung, classement, "
    "puesto, piazzamento, colocação, miejsce",
    "rank": "ranks, rk, rang, ranking, ранг",
    "score": "scores, счёт, goals, buts, tore, голы, spielstand, punktzahl, goles, gol, gols, "
    "reti, doelpunten, bramki, puntuación, puntaje, punteggio, pontuação",
    "points": "pts, point, punkte, очки, очков, баллы, vp, pv, siegpunkte, puntos, punti, "
    "pontos, punten, punkty, poäng",
    "result": "résultat, ergebnis, resultat, результат, outcome, ftr, исход, res, results, "
    "resultado, risultato, uitslag, wynik, marcador, placar, endstand, endergebnis",
    "set": "satz, сет, leg",
    "tiebreak": "tb, matchtiebreak, supertiebreak, mtb, stb, decider, belle, тайбрейк",
    "sets": "sätze, сеты",
    "legs": "games, frames, racks, manches, леги",
    "winner": "w, winners, winning, win, won, gagnant, gagnants, gagnante, vainqueur, vainqueurs, "
    "victoire, sieger, gewinner, sieg, победитель, победители, победителя, победа, выиграл, "
    "gewonnen, ganador, ganadores, vincitore, vincitori, vencedor, winnaar, zwycięzca, vinnare",
    "loser": "l, lose, losers, losing, looser, perdant, perdants, perdante, vaincu, verlierer, "
    "проигравший, проигравшие, проигравшего, проиграл, lost, verloren, "
    "perdedor, perdedores, perdente, verliezer, przegrany, förlorare",
    "draw": "tie, drawn, nul, égalité, remis, unentschieden, ничья, "
    "remise, gelijk, empate, pareggio",
    "seat": "siège, sitz, sitzplatz",
    "handicap": "hcp, hcap, hdcp, vorgabe, гандикап, фора",
    "experience": "erfahrung, опыт",
    "guest": "invité, гость, gast",
    "unrated": "forfeit, forfeited, walkover, forfait, kampflos, coop, cooperative",
    "home": "white, domicile, blanc, blancs, heim, weiß, белые, хозяева, heimmannschaft, host",
    "away": "black, extérieur, visiteur, visiteurs, visitor, noir, noirs, auswärts, schwarz, "
    "чёрные, гости, gastmannschaft",
    "partner": "partenaire, teammate, mate, compañero, compagno, "
    "партнёр, offense, offence, defense, defence, attack, attacker, "
    "att, def, defender, goalie, keeper, striker, front, back, attaque, attaquant, défenseur, "
    "sturm, abwehr",
    "red": "rouge, rouges, rot, красные",
    "blue": "bleu, bleus, blau, синие",
    "yellow": "jaune, jaunes, gelb, жёлтые",
    "green": "vert, verts, grün, зелёные",
    "home score": "fthg",
    "away score": "ftag",
    "1": "a, а, one",
    "2": "b, б, two",
    "1 th": "first, premier, première, erster, первый, первое, gold, primero, primo",
    "2 th": "second, deuxième, zweiter, второй, второе, runnerup, silver, segundo, secondo",
    "3 th": "third, troisième, dritter, третий, третье, bronze, tercero, terzo",
    "4 th": "fourth, quatrième, vierter, четвёртый, четвёртое, cuarto, quarto",
    "5 th": "fifth, cinquième, fünfter, пятый, пятое",
    "6 th": "sixth, sixième, sechster, шестой, шестое",
    "9999 th": "last, dernier, letzter, последний",
    "th": "st, nd, rd, er, re, ère, e, ème, nde, е, й, ое, ый",
    "": "of, the, is, de, du, des, la, le, der, final, finale, finishing, played, victory, "
    "who, wer, hat, кто",
}
_ELSEWHERE = {
    "player": "spiller, pelaaja, hráč, játékos, oyuncu, pemain, jucător, гравець, igrač, "
    "玩家, 选手, 選手, 球员, プレイヤー, プレーヤー, 선수, 플레이어",
    "name": "navn, namn, jméno, isim, imię, 名前, 姓名, 氏名, 名, 이름",
    "team": "joukkue, csapat, takım, echipa, 队伍, 球队, 队, チーム, 팀",
    "opponent": "modstander, motstander, vastustaja, soupeř, ellenfél, rakip, lawan, "
    "对手, 對手, 対戦相手, 相手, 상대",
    "play": "ottelu, zápas, 对局, 対局, 試合, 场次, 경기",
    "game": "spil, peli, játék, oyun, 游戏, ゲーム, 게임",
    "date": "dato, pvm, päivämäärä, tarih, tanggal, 日付, 日期, 날짜",
    "place": "posto, plaats, plass, placering, plassering, sija, sijoitus, pořadí, helyezés, "
    "місце, 順位, 着順, 名次, 顺位, 순위, 등수",
    "score": "skor, skóre, maalit, рахунок, 比分, スコア, 스코어",
    "points": "poeng, pisteet, pont, puan, poin, puncte, pkt, очок, "
    "得分, 得点, 点数, 分数, 分數, 점수",
    "result": "verdict, reward, esito, tulos, výsledek, eredmény, sonuç, hasil, rezultat, "
    "結果, 结果, 勝敗, 胜负, 결과, 승패",
    "winner": "vincente, vincitrice, ganadora, ganó, ganhador, ganhou, vencedores, "
    "vencedora, guanyador, winnaars, vinder, vinner, voittaja, vítěz, víťaz, wygrany, győztes, "
    "kazanan, pemenang, menang, câștigător, pobjednik, pobednik, переможець, νικητής, "
    "chosen, preferred, preference, selected, "
    "勝者, 胜者, 胜方, 赢家, 勝ち, 승자",
    "loser": "perdenti, sconfitto, perdedora, pierde, perdió, perdeu, verliezers, taber, taper, "
    "häviäjä, poražený, vesztes, kaybeden, kalah, învins, gubitnik, переможений, ηττημένος, "
    "rejected, beaten, 敗者, 败者, 负者, 负方, 输家, 負け, 패자",
    "home": "blancas, brancas, thuis, wit, 白",
    "away": "negras, pretas, uit, zwart, 黒, 黑",
    "1 th": "一位, eerste, primeiro, pierwszy, första",
    "2 th": "二位, tweede, drugi, tvåa",
    "3 th": "三位, derde, terceiro, trzeci, tredje",
    "4 th": "四位, vierde, czwarty, fjärde",
    "wins": "victoires, siege, победы, victorias, vitórias, vittorie, wygrane, zwycięstwa",
    "losses": "défaites, niederlagen, поражения, derrotas, sconfitte, przegrane, porażki",
    "draws": "nuls, ничьи, empates, pareggi, remisy",
    "total": "gesamt, totale, totales, totali, totaal, итого, 合計, 合计, 总计, 総計, 합계",
    "penalty points": "strafpunkte, minuspunkte, strafpunten, pénalités, штраф",
    "average": "moyenne, schnitt, durchschnitt, среднее, promedio, média",
    "th": "位, 着, 위, 등",
    "": "did, does, are, was, were, what, which, quem, quien, qual, cual, quel, welches",
}
_ENGLISH = {
    synonym: name
    for table in (_SYNONYMS, _ELSEWHERE)
    for name, listed in table.items()
    for synonym in words(listed)
}
# Chinese, Japanese and Korean headers have no spaces between their words.
_UNSPACED = re.compile(
    "|".join(sorted((each for each in _ENGLISH if each >= "\u1100"), key=len, reverse=True))
)


def translated(folded: str) -> str:
    """Word by word. A word that is not listed stays as it is."""
    spaced = folded if folded.isascii() else _UNSPACED.sub(r" \g<0> ", folded)
    tokens = re.findall(r"[^\W\d_]+|\d+|^#$|(?<= )#$", spaced)
    return " ".join(filter(None, (_ENGLISH.get(token, token) for token in tokens)))
