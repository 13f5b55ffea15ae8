import { type Command, InvalidArgumentError, Option } from "commander";
import { availableParallelism } from "node:os";
import { DEFAULT_PORT } from "../../kgp/defaults.js";
import { MAX_BOWLS, MAX_STONES } from "../../mancala/defaults.js";
import { withWeights } from "../mancala/options.js";
import { addCommand, integer, seconds } from "../options.js";
import type { ConnectFlags } from "./connect.js";
import type { ServeFlags } from "./serve.js";

export function addKgpCommands(program: Command): void {
  const kgp = program.command("kgp").description("play over the Kalah Game Protocol");
  const time = seconds(0.001, 86_400);
  const withEngine = (command: Command): Command =>
    withWeights(command)
      .option("--rules <preset|file>", "rules with one direction (default: kalah, ended by a majority)")
      .option("--threads <n>", "most threads for the engine", integer(1, 64), Math.min(availableParallelism(), 4));

  const connect = addCommand(
    kgp,
    "connect",
    "play the engine on a KGP server",
    "abax kgp connect localhost",
    "abax kgp connect ws://localhost:2671/socket --name Pat --time 1",
  )
    .argument("<url>", "HOST, HOST:PORT, tcp://HOST:PORT, ws://… or wss://…")
    .option("--name <text>", "the name that the server shows", "Abax")
    .addOption(new Option("--token <text>", "the secret by which the server knows you").env("ABAX_KGP_TOKEN"))
    .option("--time <seconds>", "most wall time for a move (default: until the server says stop)", time);
  withEngine(connect).action(async (url: string, flags: ConnectFlags) =>
    (await import("./connect.js")).connect(url, flags),
  );

  const serve = addCommand(
    kgp,
    "serve",
    "let KGP clients play the engine or each other",
    "abax kgp serve --out games",
    "abax kgp serve --opponent clients --bowls 8 --games 10",
  )
    .option("--host <address>", "where to listen", "127.0.0.1")
    .option("--port <n>", "for TCP and WebSocket; 0 for any free one", integer(0, 65_535), DEFAULT_PORT)
    .addOption(new Option("--opponent <kind>", "whom a client plays").choices(["engine", "clients"]).default("engine"))
    .option("--bowls <n>", "bowls in each row (default: 6, or as in --rules)", integer(1, MAX_BOWLS))
    .option("--stones <n>", "stones in each bowl (default: as many as bowls, or as in --rules)", integer(1, MAX_STONES))
    .option("--time <seconds>", "wall time for a move", time, 5)
    .option("--engine-time <seconds>", "wall time for the engine's move (default: --time)", time)
    .option("--games <n>", "end after this many games in all (default: at Ctrl-C)", integer(1, 1_000_000))
    .option("--out <dir>", "keep each game's record here")
    .option("--allow-origin <url>", "let web pages of this origin connect; may be repeated", addOrigin);
  withEngine(serve).action(async (flags: ServeFlags) => (await import("./serve.js")).serve(flags));
}

function addOrigin(text: string, earlier: string[] = []): string[] {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError("Give an origin, as in http://localhost:8080.");
  }
  return [...earlier, new URL(text).origin];
}
