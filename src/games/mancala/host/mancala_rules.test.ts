import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { hasPython } from "../../../../test/support/programs.js";
import { Random } from "../../../common/random.js";
import { applyMove, legalMoves, makeRules, startPosition, winnerOf } from "../../../mancala/index.js";

const CHOICES = {
  directions: ["both", "counterclockwise"],
  sown_stores: ["own", "both", "none"],
  skip_origin: [false, true],
  extra_turn: [true, false],
  capture: ["opposite", "even-if-empty", "none"],
  leftovers: ["owner", "emptied", "nobody"],
  end_at_majority: [false, true],
};

const REPLAY = `
import json, sys, types, mancala_rules as mancala
def replay(settings, moves):
    rules = types.SimpleNamespace(**settings)
    states = [mancala.start_position(rules)]
    for move in moves:
        states.append(mancala.apply_move(rules, states[-1], move))
    return [[s.board, s.player, mancala.legal_moves(rules, s), mancala.winner_of(s.board)] for s in states]
for game in json.load(sys.stdin):
    print(json.dumps(replay(*game), separators=(",", ":")))`;

test.runIf(hasPython())("the Python rules agree with the referee's in a random game under every combination", () => {
  const random = new Random(1, "python rules");
  const combinations = Object.entries(CHOICES).reduce(
    (partial, [name, values]) => partial.flatMap((settings) => values.map((value) => ({ ...settings, [name]: value }))),
    [{}],
  );
  const games = [];
  const expected = [];
  for (const choices of combinations) {
    const sizes = { bowls: 1 + random.below(6), stones: 1 + random.below(6), quiet_limit: 1 + random.below(12) };
    const settings = { ...choices, ...sizes };
    const rules = makeRules(settings);
    const states = [startPosition(rules)];
    const moves = [];
    while (states.at(-1).player !== null) {
      const legal = legalMoves(rules, states.at(-1));
      moves.push(legal[random.below(legal.length)]);
      states.push(applyMove(rules, states.at(-1), moves.at(-1)));
    }
    games.push([settings, moves]);
    expected.push(JSON.stringify(states.map((s) => [s.board, s.player, legalMoves(rules, s), winnerOf(s.board)])));
  }
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  const options = { cwd, input: JSON.stringify(games), encoding: "utf8", maxBuffer: 2 ** 26 };
  expect(execFileSync("python3", ["-B", "-c", REPLAY], options).trim().split(/\r?\n/)).toEqual(expected);
});
