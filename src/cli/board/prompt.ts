import { createInterface } from "node:readline";
import { type CommandResult, type Interpreter, parseCommand, USAGE } from "../../board/internal.js";
import { InputError } from "../../common/errors.js";

const HELP = `Commands: ${USAGE}, help, quit.`;

/** Reads commands from the terminal until the user quits. A bad line shows an error, and the prompt goes on. */
export async function prompt(interpreter: Interpreter, output: NodeJS.WriteStream): Promise<CommandResult[]> {
  const say = (text: string): void => void output.write(`${text}\n`);
  const { size } = interpreter.board;
  say(`An empty ${size} × ${size} board.\n${HELP}`);

  const results: CommandResult[] = [];
  const terminal = createInterface({ input: process.stdin, output, prompt: "board> " });
  terminal.prompt();
  for await (const line of terminal) {
    if (/^\s*(quit|exit|q)\s*$/i.test(line)) break;
    try {
      const wantsHelp = /^\s*(help|\?)\s*$/i.test(line);
      if (wantsHelp) say(HELP);
      const command = wantsHelp ? null : parseCommand(line);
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
