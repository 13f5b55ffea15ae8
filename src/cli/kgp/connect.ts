import { dial, formatAddress, parseAddress } from "../../kgp/address.js";
import { Client } from "../../kgp/client.js";
import { Thinker } from "../../kgp/thinker.js";
import { InputError } from "../../common/errors.js";
import { formatCount, plural } from "../../common/format.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { printResult, warn } from "../output.js";
import { announce, type KgpFlags, readKgpRules, untilInterrupted } from "./setup.js";

export interface ConnectFlags extends KgpFlags {
  name: string;
  token?: string;
  time?: number;
}

const GREETING_SECONDS = 20;
/** Even when every character needs an escape, it fits a line. */
const MAX_OPTION_CHARACTERS = 4096;

export async function connect(address: string, flags: ConnectFlags): Promise<void> {
  const url = parseAddress(address);
  const server = formatAddress(url);
  const rules = await readKgpRules(flags);
  const [name, token] = [optionText("name", flags.name), flags.token && optionText("token", flags.token)];

  const link = dial(url);
  const thinker = new Thinker(flags.threads, (error) => link.close(`the engine failed: ${error.message}`));
  const timer = setTimeout(() => link.close(`no KGP greeting within ${GREETING_SECONDS} s`), GREETING_SECONDS * 1000);
  const client = new Client(link, thinker, {
    name,
    token,
    rules,
    seconds: flags.time,
    onGreeting: () => (clearTimeout(timer), announce(flags, `Connected to ${server} as ${name}.`)),
    onAnswer: (board, pit) => flags.json || announce(flags, `${board} move ${pit}`),
    onWarning: (message) => warn(escapeControlCharacters(message)),
  });
  const { fault, interrupted } = await untilInterrupted(async (signal) => {
    signal.addEventListener("abort", () => link.close());
    return {
      fault: await new Promise<string | undefined>((done) => (link.onClose = done)),
      interrupted: signal.aborted,
    };
  });
  clearTimeout(timer);
  await thinker.close();

  const { states, greeted, refused } = client;
  const failure = fault ?? (!interrupted && refused ? "the server ended with an error" : undefined);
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
