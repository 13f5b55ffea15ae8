/** The programs that `abax new` writes. A language's descriptor names its own, as it does its adapters. */
import type { GameFamily } from "./support.js";

/** Each gives the source of a working entrant of that name. */
export type Starters = Record<GameFamily, (name: string) => string>;

/** How a starter writes a name. Between bars, a space, a quote or a parenthesis is a part of the symbol. */
function schemeSymbol(text: string): string {
  return /^[\p{L}\p{M}\p{N}*_.-]+$/u.test(text) ? text : `|${text}|`;
}

export const SCHEME_STARTERS: Starters = {
  mancala(name) {
    const [first, second] = ["first", "second"].map((seat) => schemeSymbol(`*${name}-${seat}Player*`));
    const [best, bowls, playable, getmove, getfinalmove] = [
      `*${name}-best*`,
      ...["bowls", "playable", "getmove", "getfinalmove"].map((word) => `${name}-${word}`),
    ].map(schemeSymbol);
    return `;;; A Mancala entrant. The name of each top-level function must start with the entrant's name and a hyphen.
;;; A board is (store0 store1 (row0 row1)). A move is a bowl and a direction, as in (c l) or (c r).

(define ${first} 'first)
(define ${second} 'second)

;; The best move found so far.
(define ${best} #f)

;; The stones in the player's bowls, from a onwards. The second row is written backwards.
(define (${bowls} board player)
  (let ([rows (caddr board)])
    (if (eq? player ${first}) (car rows) (reverse (cadr rows)))))

;; The letters of the bowls that hold stones.
(define (${playable} board player)
  (let loop ([stones (${bowls} board player)] [letters '(a b c d e f g h i j k l)])
    (cond [(null? stones) '()]
          [(zero? (car stones)) (loop (cdr stones) (cdr letters))]
          [else (cons (car letters) (loop (cdr stones) (cdr letters)))])))

(define (${getmove} board player)
  (set! ${best} #f)
  ;; Put your search here, and record each better move as you find it.
  ;; (abax-seconds-left) is the time that this move still has.
  (let ([letters (${playable} board player)])
    (set! ${best} (list (list-ref letters (random (length letters))) 'l)))
  ${best})

;; The last chance: called if getmove is interrupted for using up its time.
(define (${getfinalmove} board player)
  (or ${best} (list (car (${playable} board player)) 'l)))
`;
  },
  defined(name) {
    return `;;; An entrant. getmove and getfinalmove start with its name and a hyphen. Other functions may have any name.
;;; The board is nested lists, if it holds only numbers. (abax-board-json) is always there. The player is 0 or 1.

(define (${schemeSymbol(`${name}-getmove`)} board player)
  ;; Put your search here, and return before (abax-seconds-left) is 0. This one plays at random.
  ;; If the whole game has a budget, spend only a small part of (abax-game-seconds-left).
  (let ([moves (abax-legal-moves)])
    (list-ref moves (random (length moves)))))

;; The last chance: called if getmove is interrupted for using up its time.
(define (${schemeSymbol(`${name}-getfinalmove`)} board player)
  (car (abax-legal-moves)))
`;
  },
};

export const TYPESCRIPT_STARTERS: Starters = {
  mancala:
    () => `// A Mancala entrant. A board is [store0, store1, [row0, row1]]. A move is a bowl and a direction, as in ["c", "l"].
import { applyMove, type Board, legalMoves, type Move, type MoveContext, type Player } from "abax/mancala";

/** The best move found so far. */
let best: Move | undefined;

export function getmove(board: Board, player: Player, { rules, quietMoves, seconds, secondsLeft }: MoveContext): Move {
  best = undefined;
  const position = { board, player, quietMoves };
  const moves = legalMoves(rules, position);
  // Put your search here. This one looks one move ahead, for the fullest store.
  let mostStones = -1;
  for (const move of moves) {
    const stones = applyMove(rules, position, move).board[player];
    if (stones > mostStones) [best, mostStones] = [move, stones];
    if (secondsLeft() < seconds / 10) break;
  }
  return best ?? moves[0];
}

/** The last chance: called if getmove is interrupted for using up its time. */
export function getfinalmove(board: Board, player: Player, { rules, quietMoves }: MoveContext): Move {
  return best ?? legalMoves(rules, { board, player, quietMoves })[0];
}
`,
  defined: () => `// An entrant. getmove returns one of context.legalMoves, and can search with context.state.
import type { GameContext, Player, Position } from "abax/games";

const DEPTH = 2;
const WIN = 1_000_000;

/** The best move found so far. */
let best: string | undefined;

/** How good the state is for the player. Put your own judgement of state.board here. */
function evaluate({ result, scores }: Position, player: Player): number {
  if (result && result.winner !== null) return result.winner === player ? WIN : -WIN;
  return scores[player] - scores[1 - player];
}

function minimax(state: Position, player: Player, depth: number): number {
  if (depth === 0 || state.toMove === null) return evaluate(state, player);
  const values = state.legalMoves.map((move) => minimax(state.play(move), player, depth - 1));
  return state.toMove === player ? Math.max(...values) : Math.min(...values);
}

export function getmove(board: unknown, player: Player, context: GameContext): string {
  best = undefined;
  // If the whole game has a budget, most of it must be left for later moves.
  const secondsToLeave = context.seconds - Math.min(context.seconds / 2, (context.gameSecondsLeft ?? Infinity) / 30);
  let bestValue = -Infinity;
  for (const move of context.legalMoves) {
    const value = minimax(context.state.play(move), player, DEPTH - 1);
    if (value > bestValue) {
      best = move;
      bestValue = value;
    }
    if (context.secondsLeft() < secondsToLeave) break;
  }
  return best ?? context.legalMoves[0];
}

/** The last chance: called if getmove is interrupted for using up its time. */
export function getfinalmove(board: unknown, player: Player, context: GameContext): string {
  return best !== undefined && context.legalMoves.includes(best) ? best : context.legalMoves[0];
}
`,
};

export const PYTHON_STARTERS: Starters = {
  mancala:
    () => `"""A Mancala entrant. A board is [store0, store1, [row0, row1]]. A move is a bowl and a direction, as in ("c", "l")."""

from abax import mancala

# The best move found so far.
best = None


def getmove(board, player, context):
    global best
    best = None
    state = mancala.State(board, player, context.quiet_moves)
    # Put your search here. This one looks one move ahead, for the fullest store.
    most_stones = -1
    for move in mancala.legal_moves(context.rules, state):
        stones = mancala.apply_move(context.rules, state, move).board[player]
        if stones > most_stones:
            best, most_stones = move, stones
        if context.seconds_left() < context.seconds / 10:
            break
    return best


def getfinalmove(board, player, context):
    """The last chance: called if getmove is interrupted for using up its time."""
    return best or mancala.legal_moves(context.rules, mancala.State(board, player, context.quiet_moves))[0]
`,
  defined: () => `"""An entrant. getmove returns one of context.legal_moves, and can search with context.state."""

import math

DEPTH = 2
WIN = 1_000_000

# The best move found so far.
best = None


def evaluate(state, player):
    """How good the state is for the player. Put your own judgement of state.board here."""
    if state.result and state.result.winner is not None:
        return WIN if state.result.winner == player else -WIN
    return state.scores[player] - state.scores[1 - player]


def minimax(state, player, depth):
    if depth == 0 or state.to_move is None:
        return evaluate(state, player)
    values = [minimax(state.play(move), player, depth - 1) for move in state.legal_moves]
    return max(values) if state.to_move == player else min(values)


def getmove(board, player, context):
    global best
    best = None
    # If the whole game has a budget, most of it must be left for later moves.
    seconds_to_leave = context.seconds - min(context.seconds / 2, context.game_seconds_left / 30)
    best_value = -math.inf
    for move in context.legal_moves:
        value = minimax(context.state.play(move), player, DEPTH - 1)
        if value > best_value:
            best, best_value = move, value
        if context.seconds_left() < seconds_to_leave:
            break
    return best


def getfinalmove(board, player, context):
    """The last chance: called if getmove is interrupted for using up its time."""
    return best if best in context.legal_moves else context.legal_moves[0]
`,
};

export const JAVA_STARTERS: Starters = {
  mancala: () => `// A Mancala entrant. Abax builds it: try it with abax check. The class may have any name.
// position.stores[player] and position.bowls[player][bowl] hold the stones. Bowl 0 is next to its player's store.
import abax.*;

public class Entrant {
  public AbaxMove getmove(AbaxPosition position) {
    AbaxMove best = null;
    // Put your search here. This one looks one move ahead, for the fullest store.
    int mostStones = -1;
    for (AbaxMove move : position.legalMoves()) {
      int stones = position.play(move).stores[position.player];
      if (stones > mostStones) {
        best = move;
        mostStones = stones;
      }
      // When time is nearly up, return the best move so far.
      if (Abax.secondsLeft() < Abax.seconds() / 10) break;
    }
    return best;
  }
}
`,
  defined: () => `// An entrant. Abax builds it: try it with abax check. The class may have any name.
// position.board[row][column] is the board, if that is rows of integers. position.boardJson is always there.
import abax.*;
import java.util.Random;

public class Entrant {
  private final Random random = new Random(Abax.seed());

  public String getmove(AbaxPosition position) {
    // Put your search here, and return before Abax.secondsLeft() is 0. This one plays at random.
    // If the whole game has a budget, spend only a small part of Abax.gameSecondsLeft().
    return position.legalMoves.get(random.nextInt(position.legalMoves.size()));
  }
}
`,
};

export const NATIVE_STARTERS: Starters = {
  mancala: () => `// A Mancala entrant. Abax builds it: try it with abax check.
// position.stores[player] and position.bowls[player][bowl] hold the stones. Bowl 0 is next to its player's store.
#include "abax/mancala.h"

AbaxMove getmove(AbaxPosition position) {
  AbaxMove moves[ABAX_MAX_MOVES];
  int count = abax_legal_moves(position, moves);
  AbaxMove best = moves[0];
  // Put your search here. This one looks one move ahead, for the fullest store.
  int most_stones = -1;
  // When time is nearly up, return the best move so far.
  for (int i = 0; i < count && abax_seconds_left() > abax_seconds() / 10; i++) {
    int stones = abax_play(position, moves[i]).stores[position.player];
    if (stones > most_stones) {
      best = moves[i];
      most_stones = stones;
    }
  }
  return best;
}
`,
  defined: () => `// An entrant. Abax builds it: try it with abax check.
// position.board[row][column] is the board, if that is rows of integers. position.board_json is always there.
#include <stdlib.h>

#include "abax/games.h"

const char *getmove(AbaxPosition position) {
  // Put your search here, and return before abax_seconds_left() is 0. This one plays at random.
  // If the whole game has a budget, spend only a small part of abax_game_seconds_left().
  return position.legal_moves[rand() % position.legal_move_count];
}
`,
};
