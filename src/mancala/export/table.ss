;;; The transposition table, kept from move to move. An entry is a key and, in one fixnum, what was found:
;;; the score, the search that stored it, the depth, the kind of bound, and the best move.

(define lower-bound 32)
(define upper-bound 64)
(define exactly (+ lower-bound upper-bound))
(define-register generation 0)
(define (age-table!) (set! generation (fxand (fx+ generation 1) 255)))

(define-inline (make-entry score depth bound move)
  (fx+ (fx* score (bit 23)) (fx* generation (bit 15)) (fx* depth (bit 7)) bound move))
(define (entry-score found) (fxsra found 23))
(define (entry-generation found) (fxand (fxsra found 15) 255))
(define (entry-depth found) (fxand (fxsra found 7) 255))
(define (entry-move found) (fxand found 31))

;; A bucket has two entries: the first keeps the deepest result of this search, and the second the latest.
;; The table is locked before any collection can run, because each one would copy it and might keep the old memory.
(define table
  (with-interrupts-disabled
    (let ([entries (make-fxvector (* 2 table-entries) 0)])
      (lock-object entries)
      entries)))
(define (bucket-of signature) (fx* 2 (fxand signature (fx- table-entries 2))))

;; A score also depends on a near quiet limit, and on the lead where a majority ends the game.
(define (signature-of at depth quiet)
  (let ([left (fx- quiet-limit quiet)])
    (fxxor (key-of at)
           (if (fx<= left (fx+ stall-horizon depth)) left 0)
           (if end-at-majority? (fx* 256 (lead at)) 0))))

(define (table-lookup signature)
  (let ([bucket (bucket-of signature)])
    (cond [(fx= (ref table bucket) signature) (ref table bucket 1)]
          [(fx= (ref table bucket 2) signature) (ref table bucket 3)]
          [else no-move])))

(define (table-store! signature found)
  (let* ([bucket (bucket-of signature)]
         [deepest (ref table bucket 1)]
         [slot (if (or (fx>= (entry-depth found) (entry-depth deepest))
                       (not (fx= (entry-generation deepest) generation))
                       (fx= (ref table bucket) signature))
                   bucket
                   (fx+ bucket 2))])
    (put! table slot 1 found)
    (put! table slot signature)))
