import { createInterface } from "node:readline";
import { InputError } from "../../common/errors.js";
import type { Interpreter, Result } from "../../board/interpreter.js";
import { parseCommand, USAGE } from "./script.js";

const HELP = `Commands: ${USAGE}, help, quit.`;

/** Talks with a person on `output` until they leave. A typo costs only its own line. */
export async function prompt(interpreter: Interpreter, output: NodeJS.WriteStream): Promise<Result[]> {
  const say = (text: string): void => void output.write(`${text}\n`);
  const { size } = interpreter.board;
  say(`An empty ${size} × ${size} board.\n${HELP}`);

  const results: Result[] = [];
  const terminal = createInterface({ input: process.stdin, output, prompt: "board> " });
  terminal.prompt();
  for await (const line of terminal) {
    if (/^\s*(quit|exit|q)\s*$/i.test(line)) break;
    try {
      const command = /^\s*(help|\?)\s*$/i.test(line) ? void say(HELP) : parseCommand(line);
      if (command) {
        const result = interpreter.execute(command);
        results.push(result);
        say(result.message);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(`error: ${error.message}`);
    }
    terminal.prompt();
  }
  terminal.close();
  say("");
  return results;
}
