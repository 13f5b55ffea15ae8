;;; The board. Positions are frames on a stack, each named by its offset, `at`, and seen by the player to move.
;;; A frame is two rows, the mover's first. A row is an fxvector, so that reading one of its cells is one instruction.

;; A row has its bowls from a, and then these cells. Only the mover's row has the position's key.
(define total bowls)
(define store (+ bowls 1))
(define key (+ bowls 2))

;; The frames before the root hold the game's earlier positions.
(define frame 2)
(define remembered 64)
(define root (* remembered frame))
(define last-frame (+ root (* 128 frame)))
(define stack (build-vector (+ last-frame (* 2 frame)) (lambda (_) (make-fxvector (+ key 1) 0))))

(define (own-row at) (vector-ref stack at))
(define (other-row at) (vector-ref stack (fx+ at 1)))
(define (key-of at) (ref (own-row at) key))
(define (stones-left at) (fx+ (ref (own-row at) total) (ref (other-row at) total)))
(define (rows-margin at) (fx- (ref (own-row at) total) (ref (other-row at) total)))
(define (lead at) (fx- (ref (own-row at) store) (ref (other-row at) store)))
(define (facing bowl) (fx- bowls 1 bowl))

;; A move is twice its bowl, plus 1 if it goes clockwise. A set of moves is a bit mask.
(define (bowl-of move) (fxsra move 1))
(define (notation move) (list (list-ref '(a b c d e f g h i j k l) (bowl-of move)) (if (fxodd? move) 'r 'l)))
(define (legal-moves at)
  (let ([own (own-row at)])
    (over-bowls fxior bowl (fxand (sign-bits (fx- (ref own bowl))) (fxsll (if clockwise? 3 1) (fx* 2 bowl))))))
(define-syntax for-each-move
  (syntax-rules ()
    [(_ move moves body)
     (do ([rest moves (fxand rest (fx- rest 1))]) ((fxzero? rest)) (let ([move (lowest-bit rest)]) body))]))

;; A move's result is 8 times the mover's gain in stones, plus these flags.
(define again 1)
(define scored 2)
(define over 4)
(define (make-move-result gain flags) (fx+ (fx* gain 8) flags))
(define (gain-of move-result) (fxsra move-result 3))
(define (quiet-after move-result quiet) (if (any? move-result scored) 0 (fx+ quiet 1)))

;; A sowing is the change in each pit and in each row's total, and the move's result before any capture.
;; Its last stone lies alone in the mover's bowl `target` if that bowl held `needed` stones before the move.
(define cells (* 2 bowls))
(define own-store cells)
(define other-store (+ cells 1))
(define own-total (+ cells 2))
(define other-total (+ cells 3))
(define outcome (+ cells 4))
(define target (+ cells 5))
(define needed (+ cells 6))
(define (make-sowing) (make-fxvector (+ needed 1) 0))

;; Lifts the stones, drops them round the move's lap, and returns the last one's pit.
(define (sow! sowing move stones)
  (let* ([lap (vector-ref laps move)]
         [rounds (if (fx<= stones lap-length) 0 (fxquotient (fx- stones 1) lap-length))]
         [rest (fx- stones (fx* rounds lap-length))])
    (add! sowing (bowl-of move) (fx- stones))
    (do ([step 0 (fx+ step 1)]) ((fx= step rest)) (add! sowing (ref lap step) 1))
    (unless (fxzero? rounds)
      (do ([step 0 (fx+ step 1)]) ((fx= step lap-length)) (add! sowing (ref lap step) rounds)))
    (ref lap (fx- rest 1))))

(define (finish-sowing! sowing last)
  (let ([kept (ref sowing own-store)] [given (ref sowing other-store)])
    (put! sowing own-total (over-bowls fx+ bowl (ref sowing bowl)))
    (put! sowing other-total (fx- 0 kept given (ref sowing own-total)))
    (put! sowing outcome
          (make-move-result (fx- kept given)
                            (fx+ (if (fxzero? (fx+ kept given)) 0 scored)
                                 (if (and extra-turn? (fx= last own-store)) again 0))))
    (put! sowing target (if (fx< last bowls) last 0))
    (put! sowing needed (if (fx< last bowls) (fx- 1 (ref sowing last)) -1))
    sowing))

;; Each move's first sowing, for fewer than 64 stones.
(define sowings
  (build-vector (* cells 64)
                (lambda (index)
                  (let ([sowing (make-sowing)] [stones (remainder index 64)])
                    (and (> stones 0) (finish-sowing! sowing (sow! sowing (quotient index 64) stones)))))))
(define (tabulated-sowing move stones) (vector-ref sowings (fx+ (fx* move 64) stones)))

;; Any other sowing is worked out here. That of a relay is the sum of its laps.
(define scratch (make-sowing))
(define (work-out-sowing! at move)
  (define (stones-in pit)
    (fx+ (ref scratch pit) (if (fx< pit bowls) (ref (own-row at) pit) (ref (other-row at) (fx- pit bowls)))))
  (fxvector-fill! scratch 0)
  (let lift ([bowl (bowl-of move)])
    (let ([last (sow! scratch (fx+ (fx* 2 bowl) (fxand move 1)) (stones-in bowl))])
      (if (and relay? (fx< last cells) (fx> (stones-in last) 1)) (lift last) (finish-sowing! scratch last)))))

(define-inline (sowing-of at move)
  (let ([stones (ref (own-row at) (bowl-of move))])
    (if (or relay? (fx>= stones 64)) (work-out-sowing! at move) (tabulated-sowing move stones))))

;; The stones that a last stone takes, itself included, from an empty bowl that faces so many.
(define-inline (captured-stones faced)
  (case capture
    [(opposite) (fxand (fx+ faced 1) (sign-bits (fx- faced)))]
    [(even-if-empty) (fx+ faced 1)]
    [else 0]))

(define-inline (captured-by at sowing)
  (let ([bowl (ref sowing target)])
    (if (fx= (ref (own-row at) bowl) (ref sowing needed))
        (captured-stones (fx+ (ref (other-row at) (facing bowl)) (ref sowing bowls (facing bowl))))
        0)))

(define (capture! own other bowl taken)
  (put! own bowl 0)
  (put! other (facing bowl) 0)
  (add! own total -1)
  (add! other total (fx- 1 taken))
  (add! own store taken))

;; Fills the next frame, and returns the move's result. `quiet` counts the moves since a stone entered a store.
(define (play! at move quiet)
  (let* ([sowing (sowing-of at move)]
         [sown (ref sowing outcome)]
         [own (vector-ref stack (fx- (fx+ at frame 1) (fxand sown again)))]
         [other (vector-ref stack (fx+ at frame (fxand sown again)))])
    (define-inline (fill-row! row before first-pit total-cell store-pit)
      (over-bowls begin bowl (put! row bowl (fx+ (ref before bowl) (ref sowing first-pit bowl))))
      (put! row total (fx+ (ref before total) (ref sowing total-cell)))
      (put! row store (fx+ (ref before store) (ref sowing store-pit))))
    (fill-row! own (own-row at) 0 own-total own-store)
    (fill-row! other (other-row at) bowls other-total other-store)
    (let* ([taken (captured-by at sowing)]
           [move-result (cond [(fxzero? taken) sown]
                              [else (capture! own other (ref sowing target) taken)
                                    (fxior (make-move-result taken sown) scored)])]
           [mine (ref own total)]
           [theirs (ref other total)])
      (cond [(or (fxzero? mine) (fxzero? theirs))
             (make-move-result (fx+ (gain-of move-result) (fx* leftover-sign (fx- mine theirs))) over)]
            [(or (and end-at-majority? (fx> (fxabs (lead (fx+ at frame))) (fx+ mine theirs)))
                 (and (fx>= (fx+ quiet 1) quiet-limit) (not (any? move-result scored))))
             (make-move-result (fx+ (gain-of move-result) (fx- mine theirs)) over)]
            [else move-result]))))

;; Zobrist hashing: a random number for each bowl and count.
(define zobrist-keys (tabulate (* cells 256) (lambda (_) (random (expt 2 59)))))
(define (hash! at)
  (define-inline (row-key row first-pit)
    (over-bowls fxxor bowl (ref zobrist-keys (fx* (fx+ first-pit bowl) 256) (fxand (ref row bowl) 255))))
  (put! (own-row at) key (fxxor (row-key (own-row at) 0) (row-key (other-row at) bowls))))

;; The referee's board is (store0 store1 (row0 row1)), with the second row written backwards.
(define (rows-of board first?)
  (let ([row0 (car (caddr board))] [row1 (reverse (cadr (caddr board)))])
    (if first? (values row0 row1) (values row1 row0))))

(define (set-root! board first?)
  (define (set-row! row counts stored)
    (for-each (lambda (bowl stones) (put! row bowl stones)) (iota bowls) counts)
    (put! row total (apply + counts))
    (put! row store stored))
  (let-values ([(own other) (rows-of board first?)])
    (set-row! (own-row root) own (if first? (car board) (cadr board)))
    (set-row! (other-row root) other (if first? (cadr board) (car board)))
    (hash! root)))
