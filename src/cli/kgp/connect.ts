import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { formatCount, plural } from "../../common/format.js";
import { formatAddress, parseAddress, runClient } from "../../kgp/internal.js";
import { readWeightsForAnySize } from "../mancala/setup.js";
import { printResult, warn } from "../output.js";
import { announce, type KgpFlags, readKgpRules, untilInterrupted } from "./setup.js";

export interface ConnectFlags extends KgpFlags {
  name: string;
  token?: string;
  time?: number;
}

/** Even when every character needs an escape, it fits a line. */
const MAX_OPTION_CHARACTERS = 4096;

export async function connect(address: string, flags: ConnectFlags): Promise<void> {
  const url = parseAddress(address);
  const server = formatAddress(url);
  const rules = await readKgpRules(flags);
  const weights = await readWeightsForAnySize(flags, rules);
  const name = optionText("name", flags.name);
  const token = flags.token && optionText("token", flags.token);

  const { states, greeted, interrupted, failure } = await untilInterrupted((signal) =>
    runClient(url, {
      name,
      token,
      rules: { ...rules, stones: weights?.rules.stones ?? rules.stones },
      weights,
      seconds: flags.time,
      threads: flags.threads,
      signal,
      onGreeting: () => announce(flags, `Connected to ${server} as ${name}.`),
      onAnswer: (board, pit) => {
        if (!flags.json) announce(flags, `${board} move ${pit}`);
      },
      onWarning: (message) => warn(escapeControlCharacters(message)),
    }),
  );
  if (failure !== undefined) {
    const what = greeted ? `lost ${server} after ${plural(states, "state")}` : `cannot play on ${server}`;
    console.error(escapeControlCharacters(`error: ${what}: ${failure}`));
    process.exitCode = 1;
    return;
  }
  const ending = interrupted ? "Interrupted" : "The server said goodbye";
  printResult(flags, { server, states, interrupted }, () => `${ending} after ${plural(states, "state")}.`);
}

function optionText(flag: string, given: string): string {
  const text = given.trim();
  if (text === "" || text.length > MAX_OPTION_CHARACTERS || /\p{Cc}/u.test(text)) {
    throw new InputError(`the ${flag} must be one line of 1 to ${formatCount(MAX_OPTION_CHARACTERS)} characters`);
  }
  return text;
}
