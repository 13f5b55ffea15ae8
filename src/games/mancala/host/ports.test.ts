/** Holds every port of the rules to the plain rules, with one process for each port. */
import fc from "fast-check";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../test/support/cli.js";
import { anyGame, anyRules } from "../../../../test/support/mancala.js";
import { hasChez, hasJava, hasProgram, hasPython } from "../../../../test/support/programs.js";
import { playerDefinitions, schemeWeights } from "../../../mancala/export/entrant.js";
import { applyMove, legalMoves } from "../../../mancala/game.js";
import { formatBoard } from "../../../mancala/notation.js";
import { bowlsOf, leadOf } from "../../../mancala/position.js";
import { ALLOWED, makeRules } from "../../../mancala/rules.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const DEFAULTS = makeRules();

/** Few stones make captures and endings common, and many make whole laps. */
const GAMES = [DEFAULTS, ...fc.sample(anyRules(), { numRuns: 50, seed: 1 })].map((drawn, seed) => {
  const rules = makeRules({ ...drawn, stones: 1 + (seed % 9) });
  const sample = (numRuns, count?) => fc.sample(anyGame(fc.constant(rules), count), { numRuns, seed });
  const games = [...sample(12), ...sample(8, fc.nat(2)), ...sample(2, fc.nat(400))];
  return { rules, positions: games.map(({ position }) => position) };
});
const eachCase = (describe) => GAMES.flatMap(({ rules, positions }) => positions.map((each) => describe(rules, each)));

/** Three lines a case: the settings, the player and the position, each as the protocol writes it. */
const INPUT = eachCase((rules, { board, player, quietMoves }) => {
  const settings = Object.entries(rules).map((setting) => setting.join("="));
  return `${settings.join(" ")}\n${player}\n${quietMoves} ${formatBoard(board)}\n`;
}).join("");

/** The stones at the start, then each legal move and the position after it. */
function plainAnswer(rules, position) {
  const results = legalMoves(rules, position).flatMap((move) => {
    const { board, player, quietMoves } = applyMove(rules, position, move);
    const turn = player === null ? [-1, 0] : [player, quietMoves];
    return [move.join(""), ...turn, board[0], board[1], ...bowlsOf(board, 0), ...bowlsOf(board, 1)];
  });
  return [rules.stones, ...results].join(" ");
}

function folderWith(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function linesOf(cwd, [program, ...args], input = "") {
  return execFileSync(program, args, { cwd, input, encoding: "utf8", maxBuffer: 2 ** 26 })
    .trimEnd()
    .split(/\r?\n/);
}

// A port that ignored a setting would pass unless some case turns on it.
test.each(Object.keys(DEFAULTS))("the cases turn on each value of the setting %s", (name) => {
  const values = new Set(
    eachCase((rules, position) => {
      if (rules[name] === DEFAULTS[name]) return [];
      // A board fits only its own number of bowls.
      const matters =
        name === "bowls" ||
        plainAnswer(rules, position) !== plainAnswer({ ...rules, [name]: DEFAULTS[name] }, position);
      return matters ? [rules[name]] : [];
    }).flat(),
  );
  const advice = `draw ${name} in anyRules, and teach it to each port`;
  if (typeof ALLOWED[name] === "number") expect(values.size, advice).toBeGreaterThan(1);
  else expect(values.add(DEFAULTS[name]), advice).toEqual(new Set(ALLOWED[name]));
});

test.runIf(hasPython())("Python plays by the plain rules", () => {
  const driver = `
import re, sys, types, mancala_adapter, mancala_rules as mancala
for settings, player, text in zip(*[sys.stdin] * 3):
    settings = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), settings)
    adapter = mancala_adapter.Adapter(dict(word.split("=") for word in settings.split()), None, None)
    rules = types.SimpleNamespace(**adapter.rules)
    board, context = adapter.parse_position(text)
    state = mancala.State(board, int(player), context["quietMoves"])
    words = [mancala.start_position(rules).board[2][1][rules.bowls - 1]]
    for move in mancala.legal_moves(rules, state):
        after = board, mover, quiet = mancala.apply_move(rules, state, move)
        assert mancala.winner_of(board) == (None if board[0] == board[1] else board.index(max(board[:2])))
        assert (mover is None) == (mancala.legal_moves(rules, after) == [])
        words += ["".join(move), *([-1, 0] if mover is None else [mover, quiet]), *board[:2]]
        words += mancala.bowls_of(board, 0) + mancala.bowls_of(board, 1)
    print(*words)`;
  const here = fileURLToPath(new URL(".", import.meta.url));
  expect(linesOf(here, ["python3", "-B", "-c", driver], INPUT)).toEqual(eachCase(plainAnswer));
});

test.runIf(hasJava())("Java plays by the plain rules", () => {
  const driver = `class Driver {
    public static void main(String[] args) {
      for (var input = new java.util.Scanner(System.in); input.hasNextLine(); ) {
        var settings = new java.util.HashMap<String, String>();
        for (String word : input.nextLine().split(" ")) settings.put(word.split("=")[0], word.split("=")[1]);
        var position = new Adapter(settings).parsePosition(Integer.parseInt(input.nextLine()), input.nextLine());
        var line = new StringBuilder().append(position.rules.stones);
        for (AbaxMove move : position.legalMoves()) {
          AbaxPosition next = position.play(move);
          line.append(" " + move + " " + next.player + " " + (next.player < 0 ? 0 : next.quietMoves));
          for (int[] row : List.of(next.stores, next.bowls[0], next.bowls[1])) for (int stones : row) line.append(" " + stones);
        }
        System.out.println(line);
      }
    }
  }`;
  // Java runs a source file's first class, and lets none of the others be public.
  const source = read("mancala-adapter.java")
    .replace("package abax;", "")
    .replace(/^public /m, driver)
    .replace(/^public /gm, "");
  const command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "Driver.java"];
  expect(linesOf(folderWith({ "Driver.java": source }), command, INPUT)).toEqual(eachCase(plainAnswer));
});

test.runIf(hasProgram("gcc", "gcc"))("C plays by the plain rules", () => {
  const driver = `${read("mancala-adapter.c")}
    AbaxMove getmove(AbaxPosition position) {
      AbaxMove moves[ABAX_MAX_MOVES];
      printf("%d", position.rules->stones);
      for (int i = 0, count = abax_legal_moves(position, moves); i < count; i++) {
        AbaxPosition next = abax_play(position, moves[i]);
        printf(" %c%c %d", 'a' + moves[i].bowl, moves[i].direction, next.player);
        printf(" %d %d %d", next.player < 0 ? 0 : next.quiet_moves, next.stores[0], next.stores[1]);
        for (int side = 0; side < 2; side++)
          for (int bowl = 0; bowl < next.rules->bowls; bowl++) printf(" %d", next.bowls[side][bowl]);
      }
      puts("");
      return moves[0];
    }
    int main(void) {
      char settings[999], text[999], answer[99];
      for (int player; scanf(" %998[^\\n] %d %998[^\\n]", settings, &player, text) == 3;) {
        memset(&game_rules, 0, sizeof game_rules);
        for (char *name = strtok(settings, "="); name; name = strtok(NULL, "=")) abax_read_setting(name, strtok(NULL, " "));
        abax_ask_for_move(player, text, answer, sizeof answer);
      }
    }`;
  const folder = folderWith({ "driver.c": driver, "abax/mancala.h": read("mancala-adapter.h") });
  linesOf(folder, ["gcc", "driver.c", "-o", "driver.exe"]);
  expect(linesOf(folder, [join(folder, "driver.exe")], INPUT)).toEqual(eachCase(plainAnswer));
});

// The export sees each position from the side of the player to move.
test.runIf(hasChez())("the Scheme export plays by the plain rules", () => {
  const driver = `(define (show board first? quiet)
    (define (frame-as-list at)
      (append (list-head (fxvector->list (own-row at)) bowls) (list-head (fxvector->list (other-row at)) bowls)
              (list (ref (own-row at) total) (ref (other-row at) total) (lead at))))
    (define (result-of move)
      (let ([result (play! root move quiet)])
        (cons* (notation move) (gain-of result)
               (if (any? result over)
                   '()
                   (list (if (any? result again) 'again 'next) (quiet-after result quiet)
                         (frame-as-list (+ root frame)))))))
    (set-root! board first?)
    (printf "~s~%" (map result-of (filter (lambda (move) (any? (legal-moves root) (bit move))) (iota cells)))))`;
  const programs = GAMES.map(({ rules, positions }) => {
    const terms = { rules, weights: undefined, seconds: 0.01, memoryMegabytes: 1024 };
    const definitions = playerDefinitions(terms, (name) => read(`../../../mancala/export/${name}`));
    const calls = positions.map(
      ({ board, player, quietMoves }) => `(show '${formatBoard(board)} (= ${player} 0) ${quietMoves})`,
    );
    return `(interpret '(let ([weights ${schemeWeights(undefined)}]) ${definitions}\n${driver}\n${calls.join("\n")}))`;
  });
  const list = (...parts) => `(${parts.join(" ")})`;
  const resultOf = (rules, position, move) => {
    const { board, player, quietMoves } = applyMove(rules, position, move);
    const gain = leadOf(board, position.player) - leadOf(position.board, position.player);
    if (player === null) return list(list(...move), gain);
    const rows = [bowlsOf(board, player), bowlsOf(board, 1 - player)];
    const frame = list(...rows.flat(), ...rows.map((row) => row.reduce((a, b) => a + b)), leadOf(board, player));
    return list(list(...move), gain, player === position.player ? "again" : "next", quietMoves, frame);
  };
  expect(linesOf(folderWith({ "driver.ss": programs.join("\n") }), ["chezscheme", "--script", "driver.ss"])).toEqual(
    eachCase((rules, position) => list(...legalMoves(rules, position).map((move) => resultOf(rules, position, move)))),
  );
});
