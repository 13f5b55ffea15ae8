;;; The transposition table, kept from move to move. An entry is a key and, in one fixnum, what was found:
;;; the score, the depth, the kind of bound, and the best move.

(define lower-bound 32)
(define upper-bound 64)
(define exactly (+ lower-bound upper-bound))
(define (make-entry score depth bound move) (fx+ (fx* score 32768) (fx* depth 128) bound move))
(define (entry-score found) (fxsra found 15))
(define (entry-depth found) (fxand (fxsra found 7) 255))
(define (entry-move found) (fxand found 31))

(define table (make-fxvector (* 2 table-entries) 0))
(define (slot-of signature) (fx* 2 (fxand signature (fx- table-entries 1))))

;; A score also depends on a near quiet limit, and on the lead where a majority ends the game.
(define (signature-of at depth quiet)
  (let ([left (fx- quiet-limit quiet)])
    (fxxor (ref stack at key)
           (if (fx<= left (fx+ stall-horizon depth)) left 0)
           (if end-at-majority? (fx* 256 (ref stack at lead)) 0))))

(define (table-lookup signature)
  (let ([slot (slot-of signature)])
    (if (fx= (ref table slot) signature) (ref table slot 1) no-move)))

(define (table-store! signature found)
  (let ([slot (slot-of signature)])
    (put! table slot 1 found)
    (put! table slot signature)))
