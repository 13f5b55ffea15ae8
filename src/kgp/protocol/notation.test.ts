import fc from "fast-check";
import { expect, test } from "vitest";
import { sowModel } from "../../../test/support/kgp.js";
import { Random } from "../../common/random.js";
import { applyMove } from "../../mancala/game.js";
import { type GameState, startPosition } from "../../mancala/position.js";
import { formatAddress, parseAddress } from "./address.js";
import { formatState, KGP_RULES, legalPits, moveOf, parseState, pitOf } from "./board.js";
import { parseCommand, quoted } from "./lines.js";

test.each([
  ["kgp 1 0 1\r", { name: "kgp", args: ["1", "0", "1"] }],
  ["6@4 stop", { id: "6", ref: "4", name: "stop", args: [] }],
  ["  @04\tMOVE  3 ", { ref: "4", name: "move", args: ["3"] }],
  ['18446744073709551615 mode "freeplay"', { id: "18446744073709551615", name: "mode", args: ["freeplay"] }],
  [String.raw`set a:b "x \"y\" \\ \n" ""`, { name: "set", args: ["a:b", 'x "y" \\ \n', ""] }],
  ['set a "unclosed', undefined],
  ["4", undefined],
  ["@ move 1", undefined],
])("reads %j", (line, command) => expect(parseCommand(line)).toEqual(command));

test("any text stays one argument of one line", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a "\\\n\r\0é') });
  fc.assert(
    fc.property(texts, (text) => {
      expect(quoted(text)).not.toMatch(/[\r\n]/);
      expect(parseCommand(`set ${quoted(text)}`)!.args).toEqual([text.replace(/[\r\0]/g, " ")]);
    }),
  );
});

test.each([2, 6, 8, 12])("boards and pits of %i bowls agree with a plain model", (bowls) => {
  const rules = { ...KGP_RULES, bowls, stones: bowls };
  const random = new Random(bowls);
  for (let game = 0; game < 10; game++) {
    for (let state: GameState = startPosition(rules); state.player !== null;) {
      const before = formatState(state);
      const pit = random.pick(legalPits(state));
      expect(formatState(parseState(before))).toBe(before);
      expect(pitOf(rules, moveOf(rules, pit))).toBe(pit);
      state = applyMove(rules, state, moveOf(rules, pit));
      const expected = sowModel(before.slice(1, -1).split(",").map(Number), pit);
      if (state.player !== null) expect(formatState(state)).toBe(`<${expected}>`);
    }
  }
});

test.each(["", "<>", "<0,0,0>", "<2,0,0,1,1,1>", "<1,0,0,-1,1>", "<1,0,0,1,99999999999999999999>"])(
  "refuses the board %j",
  (text) => expect(() => parseState(text)).toThrow(JSON.stringify(text)),
);

test.each([
  ["localhost", "tcp://localhost:2671"],
  [" localhost:80 ", "tcp://localhost:80"],
  ["TCP://127.0.0.1:9/", "tcp://127.0.0.1:9"],
  ["::1", "tcp://[::1]:2671"],
  ["ws://localhost:8080", "ws://localhost:8080/socket"],
  ["wss://localhost/kalah?key=secret", "wss://localhost/kalah"],
])("reads the address %j", (text, address) => expect(formatAddress(parseAddress(text))).toBe(address));

test.each(["", ":2671", "localhost:99999", "http://localhost", "localhost/socket", "ws://pat:secret@localhost"])(
  "refuses the address %j",
  (text) => expect(() => parseAddress(text)).toThrow(/^(?!.*secret).*address/),
);
