import fc from "fast-check";
import { expect, test } from "vitest";
import { Log, ReplyReader } from "./output.js";

test("replies and the log come out the same however the output is cut into chunks", () => {
  const output = "hello\nthinking...@abax move 1 al\r\n@aba\n@abax @abax READY final\nbye @abax mo";
  fc.assert(
    fc.property(fc.array(fc.nat(output.length)), (cuts) => {
      const [log, replies] = [new Log(), []];
      const reader = new ReplyReader(log, (reply) => replies.push(reply));
      const bounds = [0, ...cuts.toSorted((a, b) => a - b), output.length];
      bounds.slice(1).forEach((end, i) => reader.read(output.slice(bounds[i], end)));
      reader.end();
      expect(replies).toEqual([
        { word: "move", rest: "1 al" },
        { word: "ready", rest: "final" },
      ]);
      expect(log.toString()).toBe("hello\nthinking...@aba\n@abax bye @abax mo");
    }),
  );
});
