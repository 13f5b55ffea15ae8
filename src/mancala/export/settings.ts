/** The rules and the limits as Scheme constants, which Chez folds into the code that uses them. */
import { MOVES_AHEAD, RESERVE_SECONDS, SHORTEST_SEARCH_SECONDS } from "../../common/game-clock.js";
import type { Direction } from "../position.js";
import type { Rules } from "../rules.js";
import { lapFromPit, otherBowlPit, otherStorePit, ownBowlPit, ownStorePit } from "../sowing.js";
import { stonesAtStart, type Weights } from "../weights/weights.js";

export interface ExportTerms {
  rules: Rules;
  seconds: number;
  memoryMegabytes: number;
  weights: Weights | undefined;
}

const ENTRY_BYTES = 16;
const ENTRIES_PER_SECOND = 2e6;
/** What Chez takes to compile the rest of the file, with room to spare. */
const CHEZ_MEGABYTES = 128;

const LEFTOVER_SIGNS: Record<Rules["leftovers"], number> = { owner: 1, emptied: -1, nobody: 0 };
const DIRECTIONS: Direction[] = ["l", "r"];

/** The reserve covers the referee's own work in the entrant's process, and a garbage collection. */
function thinkingSeconds(seconds: number): number {
  return Math.max(0, seconds - Math.min(0.005 + seconds / 10, 0.5));
}

/** A power of two. */
export function tableEntries({ seconds, memoryMegabytes }: ExportTerms): number {
  const wanted = Math.ceil(Math.log2(seconds * ENTRIES_PER_SECOND));
  const freeBytes = Math.max(1, memoryMegabytes - CHEZ_MEGABYTES) * 2 ** 20;
  const fitting = Math.floor(Math.log2(freeBytes / ENTRY_BYTES));
  return 2 ** Math.max(16, Math.min(wanted, fitting, 26));
}

export function schemeSettings(terms: ExportTerms): string {
  const { rules, seconds, weights } = terms;
  const bowls = Array.from({ length: rules.bowls }, (_, bowl) => bowl);
  const pits = [
    ...bowls.map((bowl) => ownBowlPit(rules, bowl)),
    ...bowls.map((bowl) => otherBowlPit(rules, bowl)),
    ownStorePit(rules),
    otherStorePit(rules),
  ];
  const origins = pits.slice(0, rules.relay ? 2 * rules.bowls : rules.bowls);
  const laps = origins.flatMap((origin) =>
    DIRECTIONS.map((direction) => lapFromPit(rules, origin, direction).map((pit) => pits.indexOf(pit))),
  );
  const truth = (value: boolean): string => (value ? "#t" : "#f");
  return `;;; The settings.

(define thinking-microseconds ${Math.round(thinkingSeconds(seconds) * 1e6)})
(define moves-ahead ${MOVES_AHEAD})
(define reserve-seconds ${RESERVE_SECONDS})
(define shortest-search-seconds ${SHORTEST_SEARCH_SECONDS})
(define table-entries ${tableEntries(terms)})
(define network-stones ${weights ? stonesAtStart(weights.rules) : 0})

(define bowls ${rules.bowls})
(define-syntax over-bowls (syntax-rules () [(_ combine bowl body) (unrolled combine (bowl ${bowls.join(" ")}) body)]))
(define clockwise? ${truth(rules.directions === "both")})
(define relay? ${truth(rules.relay)})
(define extra-turn? ${truth(rules.extraTurn)})
(define capture '${rules.capture})
(define quiet-limit ${rules.quietLimit})
(define end-at-majority? ${truth(rules.endAtMajority)})
;; Once a row is empty, the other row goes to its owner (1), to the emptied row's (-1) or to nobody (0).
(define leftover-sign ${LEFTOVER_SIGNS[rules.leftovers]})

;; Where one lap drops its stones, for the moves (a l), (a r), (b l) and so on. A relay may also start in the other's row.
;; Pits are numbered: the mover's bowls from a, the other's from a, the mover's store, the other's.
(define lap-length ${laps[0].length})
(define laps
  '#(${laps.map((path) => `#vfx(${path.join(" ")})`).join("\n     ")}))`;
}
