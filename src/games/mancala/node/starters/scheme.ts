/** The Scheme program that `abax new` writes. */
import { schemeSymbol } from "../../../node/scheme-symbol.js";

export function schemeStarter(name: string): string {
  const [first, second] = ["first", "second"].map((seat) => schemeSymbol(`*${name}-${seat}Player*`));
  const [best, bowls, playable, getmove, getfinalmove] = [
    `*${name}-best*`,
    ...["bowls", "playable", "getmove", "getfinalmove"].map((word) => `${name}-${word}`),
  ].map(schemeSymbol);
  return `;;; A Mancala entrant. The name of each top-level function must start with the entrant's name and a hyphen.
;;; A board is (store0 store1 (row0 row1)). A move is a bowl and a direction, as in (c l) or (c r).

(define ${first} 'first)
(define ${second} 'second)

;; The best move found so far.
(define ${best} #f)

;; The stones in the player's bowls, from a onwards. The second row is written backwards.
(define (${bowls} board player)
  (let ([rows (caddr board)])
    (if (eq? player ${first}) (car rows) (reverse (cadr rows)))))

;; The letters of the bowls that hold stones.
(define (${playable} board player)
  (let loop ([stones (${bowls} board player)] [letters '(a b c d e f g h i j k l)])
    (cond [(null? stones) '()]
          [(zero? (car stones)) (loop (cdr stones) (cdr letters))]
          [else (cons (car letters) (loop (cdr stones) (cdr letters)))])))

(define (${getmove} board player)
  (set! ${best} #f)
  ;; Put your search here, and record each better move as you find it.
  ;; (abax-seconds-left) is the time that this move still has.
  (let ([letters (${playable} board player)])
    (set! ${best} (list (list-ref letters (random (length letters))) 'l)))
  ${best})

;; The last chance: called if getmove is interrupted for using up its time.
(define (${getfinalmove} board player)
  (or ${best} (list (car (${playable} board player)) 'l)))
`;
}
