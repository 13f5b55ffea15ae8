/** The entrant protocol, version 1, both ways. docs/protocol.md is its definition. */
import type { Player } from "../../games/internal.js";

const PROTOCOL_VERSION = 1;

/** Starts a reply. Whatever else an entrant prints is its log, even earlier on the same line. */
export const REPLY_MARK = "@abax ";

export interface Start {
  kind: "start";
  seed: number;
  /** What each move will be allowed. */
  seconds: number;
  /** The game's rules, with each value as text. */
  settings: Record<string, string>;
}

export interface Question {
  kind: "getmove" | "getfinalmove";
  /** Rises with each question, and is repeated in the answer. */
  id: number;
  player: Player;
  seconds: number;
  /** From `Game.formatPosition`. */
  position: string;
}

/** Comes before each question, for an entrant that said `ready clock` in a game with a budget. It needs no reply. */
export interface Clock {
  kind: "clock";
  /** What is left of the budget. */
  seconds: number;
}

/** Asks a host that said `ready suspects` to interrupt an entrant that has lost on time, and to say `stopped`. */
export interface Stop {
  kind: "stop";
  id: number;
  seconds: number;
}

export type Request = Start | Question | Stop;

export interface Reply {
  word: string;
  rest: string;
}

export function formatRequest(request: Request | Clock): string {
  if (request.kind === "clock") return `clock ${request.seconds}\n`;
  if (request.kind === "stop") return `stop ${request.id} ${request.seconds}\n`;
  if (request.kind === "start") {
    const settings = Object.entries(request.settings).map(([name, value]) => `${name}=${value}`);
    return `${["start", PROTOCOL_VERSION, request.seed, request.seconds, ...settings].join(" ")}\n`;
  }
  const { kind, id, player, seconds, position } = request;
  return `${kind} ${id} ${player} ${seconds} ${position}\n`;
}

export function parseRequest(line: string): Request | Clock {
  const [kind, ...words] = line.split(" ");
  if (kind === "clock") return { kind, seconds: Number(words[0]) };
  if (kind === "stop") return { kind, id: Number(words[0]), seconds: Number(words[1]) };
  if (kind === "start") {
    const settings = Object.fromEntries(words.slice(3).map((word) => word.split("=") as [string, string]));
    return { kind, seed: Number(words[1]), seconds: Number(words[2]), settings };
  }
  const [id, player, seconds] = words.map(Number);
  return { kind: kind as Question["kind"], id, player: player as Player, seconds, position: words.slice(3).join(" ") };
}

export function formatReply(word: string, rest = ""): string {
  return `${REPLY_MARK}${word} ${rest.replace(/\s*\n\s*/g, " ").slice(0, 2000)}\n`;
}

/** A move has at most 40 characters, so this many fit in a reply. */
const MOVES_PER_REPLY = 40;

/** `suspect INDEX MOVE…`, in as many replies as the moves need. INDEX is the number of moves in the earlier ones. */
export function formatSuspectMoves(moves: readonly string[]): string {
  let replies = "";
  for (let index = 0; index === 0 || index < moves.length; index += MOVES_PER_REPLY) {
    replies += formatReply("suspect", [index, ...moves.slice(index, index + MOVES_PER_REPLY)].join(" "));
  }
  return replies;
}

/** `text` is what follows the mark. */
export function parseReply(text: string): Reply {
  const [, word, rest] = /^\s*(\S*)(.*)$/s.exec(text) as string[];
  return { word: word.toLowerCase(), rest: rest.trim() };
}
