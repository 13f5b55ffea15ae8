import { expect, onTestFinished, test, vi } from "vitest";
import { Progress } from "./progress.js";

/** Makes standard error a terminal, and returns a reader of its lines that knows the bar's few escapes. */
function terminal() {
  const { isTTY } = process.stderr;
  process.stderr.isTTY = true;
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    process.stderr.isTTY = isTTY;
  });
  return () => {
    const lines = [""];
    let [row, savedRow] = [0, 0];
    const written = write.mock.calls.map(([text]) => text).join("");
    for (const [token] of written.replaceAll("\x1b", "^").matchAll(/\^[78]|\^\[[?\d]*\w|./gs)) {
      if (token === "^7") savedRow = row;
      else if (token === "^8") row = savedRow;
      else if (token === "^[2K" || token === "^[1G") lines[row] = "";
      else if (token === "\n") lines[++row] ??= "";
      else if (token.length === 1) lines[row] += token;
    }
    return lines;
  };
}

test("what follows the bar goes below what was printed while it was up", () => {
  const lines = terminal();
  const progress = new Progress("games");
  progress.update(0, 4);
  process.stderr.write("\nStopping\n");
  progress.close();
  process.stderr.write("Result\n");
  expect(lines().slice(1)).toEqual(["Stopping", "Result", ""]);
});

test("a closed bar comes back at the next update, and keeps its pace", () => {
  const lines = terminal();
  const progress = new Progress("games");
  progress.update(0, 4);
  progress.close();
  process.stderr.write("warning\n");
  progress.update(1, 4);
  expect(lines()).toEqual(["warning", expect.stringMatching(/1 of 4 games, about .* left/)]);
  progress.close();
});
