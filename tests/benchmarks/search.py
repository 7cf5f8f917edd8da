"""Whether `search` beats another bot: python tests/benchmarks/search.py [GAME ...] [--against greedy] [--games N]

One side searches and the rest are the other bot, in rotation, at each game's smallest seating. Sides are alike on
average, so chance gives the searcher one win in as many as there are sides. The p-value is the one-sided binomial tail,
with shared wins split and the total rounded down, which errs against the searcher.

A game with roles needs another measure, since a player can "win" by changing sides, and halves a win by recruiting an
ally. There the searcher wins when the role that it was dealt does, and chance is measured without a searcher.
"""

import argparse
import math
import sys
import time

from punchboard.api import playtest
from punchboard.game.loading import bundled_games, load_game
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.runs.batches import MAX_GAMES, LoadedGame
from punchboard.stats import wilson

RANDOM_GAMES = 6000


def tail(wins, games, chance):
    terms = (
        math.lgamma(games + 1) - math.lgamma(n + 1) - math.lgamma(games - n + 1) + n * math.log(chance)
        + (games - n) * math.log(1 - chance)
        for n in range(wins, games + 1)
    )  # fmt: skip
    return math.fsum(map(math.exp, terms))


def by_side(name, seating, games, flags):
    """The bot's wins, the games with a winner, and chance."""
    bots = [flags.bot] + [flags.against] * ((len(seating.teams) or seating.players) - 1)
    seats = {"players": seating.players, "teams": len(seating.teams) or None}
    result = playtest(name, **seats, games=games, seed=flags.seed, bots=bots, jobs=flags.jobs)
    rates = [rate for rate in result.seatings[0].bots if rate.name == flags.bot]
    return (math.floor(rates[0].rate * rates[0].games + 1e-9), rates[0].games, rates[0].par) if rates else (0, 0, 0.5)


def by_role(loaded, seating, games, flags):
    match, rival = loaded.match(seating), make_bot(flags.against, loaded.script)
    alone = RANDOM_GAMES if flags.against == "random" else games

    def wins(bot, games):
        won = 0
        for seed in range(flags.seed * MAX_GAMES, flags.seed * MAX_GAMES + games):
            seat = seed % seating.players
            winners = match.play(seed, [bot if at == seat else rival for at in range(seating.players)]).winners
            won += match.table._roles[seat] in {player.role for player in match.table.players if player._eyes & winners}
        return won

    return (
        wins(make_bot(flags.bot, loaded.script), games),
        games,
        wins(rival, alone) / alone,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int, help="20, or 400 for a game with roles")
    parser.add_argument("--players", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bot", default="search")
    parser.add_argument("--against", default="random")
    parser.add_argument("--jobs", type=int, default=1)
    flags, beaten = parser.parse_args(), True
    for name in flags.names or bundled_games():
        game, began = load_game(name), time.perf_counter()
        seating = game.choose_seatings(flags.players)[0]
        loaded = LoadedGame(game, [seating], game.report())
        loaded.play(seating, ["random"], 0)
        roles = any(loaded.match(seating).table._roles)
        games = flags.games or (400 if roles else 20)
        wins, games, chance = by_role(loaded, seating, games, flags) if roles else by_side(name, seating, games, flags)
        beaten &= (p := tail(wins, games, chance)) < 0.05
        low, high = wilson(wins / games, games) if games else (0, 1)
        print(
            f"{name}, {seating}: {flags.bot} won {wins} of {games}{' for the role it was dealt' * roles}; "
            f"{low:.0%} to {high:.0%} against chance {chance:.1%}, p = {p:.2g}; {time.perf_counter() - began:.0f} s",
            flush=True,
        )
    return not beaten


if __name__ == "__main__":
    sys.exit(main())
