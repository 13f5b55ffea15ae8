/**
 * Assembles a Scheme entrant from the .ss parts beside this file, the rules and the network's weights.
 * The arena recognises an export by four of its names, so keep them: `follows-by-a-reply?`, `impatience-at-root`,
 * `advance-root!` and `thinking-microseconds`.
 */
import { NEURONS, type Weights, weightValues } from "../weights/weights.js";
import { type ExportTerms, schemeSettings } from "./settings.js";

/** An export's first line, by which a later export knows that it may replace the file. */
export const EXPORT_MARK = ";;; A Mancala entrant, written by `abax mancala export`.";

/** Returns the text of the part with this file name. */
export type ReadPart = (fileName: string) => string;

/** The player's definitions, which belong in a scope where `weights` is bound. */
export function playerDefinitions(terms: ExportTerms, readPart: ReadPart): string {
  const parts = (...names: string[]): string[] => names.map((name) => readPart(`${name}.ss`).trim());
  return [
    schemeSettings(terms),
    ...parts("tools", "board", "tactics"),
    ...(terms.weights ? parts("network") : ["(define (evaluate at) (rule-of-thumb at))"]),
    ...parts("clock", "horizon", "ordering", "table", "search", "player"),
  ].join("\n\n");
}

export function schemeWeights(weights: Weights | undefined): string {
  if (!weights) return "#f";
  const values = weightValues(weights);
  const rows = Array.from({ length: values.length / NEURONS }, (_, row) =>
    values.subarray(row * NEURONS, (row + 1) * NEURONS),
  );
  return `'#(${rows.map((row) => `#vfx(${row.join(" ")})`).join("\n     ")})`;
}

export function schemeEntrant(name: string, terms: ExportTerms, readPart: ReadPart): string {
  const prefix = name.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, (sign) => `\\x${sign.codePointAt(0)?.toString(16)};`);
  return `${EXPORT_MARK}
;;; It needs a 64-bit Chez Scheme or Petite, version 9 or later, ${terms.seconds} s of CPU time a move, and ${terms.memoryMegabytes} MB of memory.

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
${playerDefinitions(terms, readPart).replace(/^(?=.)/gm, "  ")}

  (cons getmove getfinalmove))

;; The network's rows, where it has learned these rules.
(define *${prefix}-weights*
  ${schemeWeights(terms.weights)})

(define *${prefix}-player* (${prefix}-make-player *${prefix}-weights*))

(optimize-level *${prefix}-optimize-level*)

;; No later collection copies the tables, so none is long enough to overrun a move.
(collect (collect-maximum-generation) 'static)
`;
}
