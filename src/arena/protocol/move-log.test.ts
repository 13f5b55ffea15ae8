import fc from "fast-check";
import { expect, test } from "vitest";
import { MoveLog } from "./move-log.js";

test("the moves share the limit: each keeps both ends and a fair share, and what is left out is counted", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 600 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(lengths, (sizes) => {
      const log = new MoveLog(1000);
      const texts = sizes.map((size) =>
        Array.from({ length: size }, (_, i) => String.fromCharCode(0x4e00 + i)).join(""),
      );
      for (const [move, text] of texts.entries()) {
        log.startMove(move);
        for (const piece of text.match(/.{1,70}/g)) log.append(piece);
      }
      const kept = log.byMove().map(({ move, text }) => {
        const [head, dropped = "0", tail = ""] = text.split(/\n\[(\d+) characters left out\]\n/);
        expect([texts[move].startsWith(head), texts[move].endsWith(tail)]).toEqual([true, true]);
        expect(head.length + Number(dropped) + tail.length).toBe(sizes[move]);
        return head.length + tail.length;
      });
      const sum = (numbers) => numbers.reduce((a, b) => a + b);
      expect(sum(kept)).toBeLessThanOrEqual(1000);
      if (sum(sizes) <= 1000) expect(kept).toEqual(sizes);
      const fairShare = Math.floor(1000 / sizes.length);
      sizes.forEach((size, move) => expect(kept[move]).toBeGreaterThanOrEqual(Math.min(size, fairShare)));
      expect(log.toString()).toBe(texts.join(""));
    }),
  );
});
