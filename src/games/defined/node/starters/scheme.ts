/** The Scheme program that `abax new` writes. */
import { schemeSymbol } from "../../../node/scheme-symbol.js";

export function schemeStarter(name: string): string {
  return `;;; An entrant. getmove and getfinalmove start with its name and a hyphen. Other functions may have any name.
;;; The board is nested lists, if it holds only numbers. (abax-board-json) is always there. The player is 0 or 1.

(define (${schemeSymbol(`${name}-getmove`)} board player)
  ;; Put your search here, and return before (abax-seconds-left) is 0. This one plays at random.
  ;; If the whole game has a budget, spend only a small part of (abax-game-seconds-left).
  (let ([moves (abax-legal-moves)])
    (list-ref moves (random (length moves)))))

;; The last chance: called if getmove is interrupted for using up its time.
(define (${schemeSymbol(`${name}-getfinalmove`)} board player)
  (car (abax-legal-moves)))
`;
}
