"""PettingZoo's tic-tac-toe, against a player who marks at random: 1 for a win, -1 for a loss.

pip install pettingzoo pygame-ce
ebn run examples/noughts.ebn --game examples/noughts.py --trace noughts.jsonl
"""

from types import SimpleNamespace

import numpy as np
import pettingzoo

from ebnlang.agent import action, game, measure

GRID = np.arange(9).reshape(3, 3)
LINES = [*GRID, *GRID.T, GRID.diagonal(), np.fliplr(GRID).diagonal()]
COLOURS = [(88, 166, 255), (255, 123, 92)]  # ours and theirs


def lines_through(board, cell, ours, theirs):
    """How many lines through a free cell hold just so many marks of each player."""
    counts = [board.marks[line].sum(axis=0).tolist() for line in LINES if cell in line]
    return counts.count([ours, theirs]) * free(board, cell)


@measure("Free")
def free(board, cell):
    return not board.marks[cell].any()


@measure("Wins")
def wins(board, cell):
    return lines_through(board, cell, ours=2, theirs=0) > 0


@measure("Blocks")
def blocks(board, cell):
    return lines_through(board, cell, ours=0, theirs=2) > 0


@measure("Threats")
def threats(board, cell):
    return lines_through(board, cell, ours=1, theirs=0)


@action("Mark")
def mark(board, cell):
    board.choice = cell


@game
def play(make_agent, seed):
    env, board, score = pettingzoo.make("aec", "classic/tictactoe_v3"), SimpleNamespace(), 0
    env.reset(seed=seed)
    agent, us, chance = make_agent(board), env.agents[seed % 2], np.random.default_rng(seed)
    for player in env.agent_iter():
        seen, reward, has_ended, is_cut_short, _ = env.last()
        if player == us:
            score, board.marks = score + reward, seen["observation"].reshape(9, 2)
            if agent.observer:
                agent.observer.picture(seen["observation"].swapaxes(0, 1) @ COLOURS)
        if has_ended or is_cut_short:
            env.step(None)
            continue
        board.choice = chance.choice(np.flatnonzero(seen["action_mask"]))
        if player == us:
            agent.step()  # the random choice stands only if no module runs
        env.step(board.choice)
    env.close()
    return score
