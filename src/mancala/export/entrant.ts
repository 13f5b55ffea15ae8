/**
 * Assembles a Scheme entrant from the .ss parts beside this file, the rules and the network's weights.
 * The arena recognises an export by four of its names, so keep them: `follows-by-a-reply?`, `impatience-at-root`,
 * `advance-root!` and `thinking-microseconds`.
 */
import { networkApplies, networkWeights } from "../engine/network.js";
import { startPosition } from "../position.js";
import type { Rules } from "../rules.js";
import { schemeSettings } from "./settings.js";

const NEURONS = 64;

/** An export's first line, by which a later export knows that it may replace the file. */
export const EXPORT_MARK = ";;; A Mancala entrant, written by `abax mancala export`.";

/** Returns the text of the part with this file name. */
export type ReadPart = (fileName: string) => string;

/** A game that starts with too many stones for the network still comes down to few enough. */
export function usesNetwork(rules: Rules): boolean {
  return networkApplies(rules, startPosition({ ...rules, stones: 1 }).board);
}

/** The player's definitions, which belong in a scope where `weights` is bound. */
export function playerDefinitions(rules: Rules, seconds: number, readPart: ReadPart): string {
  const parts = (...names: string[]): string[] => names.map((name) => readPart(`${name}.ss`).trim());
  return [
    schemeSettings(rules, seconds),
    ...parts("tools", "board", "tactics"),
    ...(usesNetwork(rules) ? parts("network") : ["(define (evaluate at) (rule-of-thumb at))"]),
    ...parts("clock", "horizon", "ordering", "table", "search", "player"),
  ].join("\n\n");
}

export function schemeWeights(rules: Rules): string {
  if (!usesNetwork(rules)) return "#f";
  const weights = networkWeights();
  const rows = Array.from({ length: weights.length / NEURONS }, (_, row) =>
    weights.subarray(row * NEURONS, (row + 1) * NEURONS),
  );
  return `'#(${rows.map((row) => `#vfx(${row.join(" ")})`).join("\n     ")})`;
}

export function schemeEntrant(name: string, rules: Rules, seconds: number, readPart: ReadPart): string {
  const prefix = name.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, (sign) => `\\x${sign.codePointAt(0)?.toString(16)};`);
  return `${EXPORT_MARK}
;;; It needs a 64-bit Chez Scheme or Petite, version 9 or later, and ${seconds} s of CPU time a move.

;; The search is compiled without run-time checks. The end of the file puts this setting back.
(define *${prefix}-optimize-level* (optimize-level))
(optimize-level 3)

(define *${prefix}-firstPlayer* 'first)
(define *${prefix}-secondPlayer* 'second)

(define (${prefix}-getmove board player)
  ((car *${prefix}-player*) board (eq? player *${prefix}-firstPlayer*)))

(define (${prefix}-getfinalmove board player)
  ((cdr *${prefix}-player*) board (eq? player *${prefix}-firstPlayer*)))

(define (${prefix}-make-player weights)
${playerDefinitions(rules, seconds, readPart).replace(/^(?=.)/gm, "  ")}

  (cons getmove getfinalmove))

;; The network's rows, where it has learned these rules.
(define *${prefix}-weights*
  ${schemeWeights(rules)})

(define *${prefix}-player* (${prefix}-make-player *${prefix}-weights*))

(optimize-level *${prefix}-optimize-level*)

;; No later collection copies the tables, so none is long enough to overrun a move.
(collect (collect-maximum-generation) 'static)
`;
}
