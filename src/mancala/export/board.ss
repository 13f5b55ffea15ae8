;;; The board. Positions are frames on a stack, each named by its offset, `at`, and seen by the player to move.
;;; A frame is the mover's bowls from a, the other's bowls from a, and the four cells below.

(define cells (* 2 bowls))
(define own-total cells)
(define other-total (+ cells 1))
(define lead (+ cells 2))
(define key (+ cells 3))
(define frame (+ cells 4))

;; The frames before the root hold the game's earlier positions.
(define remembered 64)
(define root (* remembered frame))
(define last-frame (+ root (* 128 frame)))
(define stack (make-fxvector (+ last-frame (* 2 frame)) 0))

(define (stones-left at) (fx+ (ref stack at own-total) (ref stack at other-total)))
(define (rows-margin at) (fx- (ref stack at own-total) (ref stack at other-total)))
(define (facing bowl) (fx- cells 1 bowl))

;; A move is twice its bowl, plus 1 if it goes clockwise. A set of moves is a bit mask.
(define (bowl-of move) (fxsra move 1))
(define (notation move) (list (list-ref '(a b c d e f g h i j k l) (bowl-of move)) (if (fxodd? move) 'r 'l)))
(define (legal-moves at)
  (over-bowls fxior bowl (if (fxzero? (ref stack at bowl)) 0 (fxsll (if clockwise? 3 1) (fx* 2 bowl)))))

;; For each move, and up to one lap of stones, a sowing is what each bowl and store gets, and where it ends.
(define own-store cells)
(define other-store (+ cells 1))
(define landing (+ cells 2))
(define sowing-size (+ cells 3))
(define (sowing-of move stones) (fx* sowing-size (fx+ (fx* move (fx+ lap-length 1)) stones)))
(define relayed (sowing-of (vector-length laps) 0))
(define sowings
  (let ([table (make-fxvector (+ relayed sowing-size) 0)])
    (do ([move 0 (fx+ move 1)]) ((fx= move (vector-length laps)) table)
      (do ([stones 1 (fx+ stones 1)]) ((fx> stones lap-length))
        (for-each (lambda (pit) (put! table (sowing-of move stones) pit 1) (put! table (sowing-of move stones) landing pit))
                  (list-head (vector-ref laps move) stones))))))

(define (full-laps stones) (if (fx<= stones lap-length) 0 (fxquotient (fx- stones 1) lap-length)))
(define (moves-again? last) (and extra-turn? (fx= last own-store)))

;; Sums a whole relay into one sowing, `relayed`, and returns that. What a later lap lifts counts as negative.
(define (relay! at move)
  (define (stones-in bowl)
    (fx+ (ref sowings relayed bowl) (if (fx= bowl (bowl-of move)) 0 (ref stack at bowl))))
  (do ([pit 0 (fx+ pit 1)]) ((fx= pit landing)) (put! sowings relayed pit 0))
  (let sow ([from move] [stones (ref stack at (bowl-of move))])
    (let* ([rounds (full-laps stones)]
           [sowing (sowing-of from (fx- stones (fx* rounds lap-length)))]
           [lap (sowing-of from lap-length)]
           [last (ref sowings sowing landing)])
      (do ([pit 0 (fx+ pit 1)]) ((fx= pit landing))
        (add! sowings relayed pit (fx+ (ref sowings sowing pit) (fx* rounds (ref sowings lap pit)))))
      (let ([lifted (if (fx< last cells) (stones-in last) 0)])
        (cond [(fx> lifted 1)
               (add! sowings relayed last (fx- lifted))
               (sow (fx+ (fx* 2 last) (fxand move 1)) lifted)]
              [else (put! sowings relayed landing last) relayed])))))

;; The stones that a last stone takes, itself included, from an empty bowl that faces so many.
(define (captured-stones faced)
  (if (or (eq? capture 'even-if-empty) (and (eq? capture 'opposite) (fx> faced 0))) (fx+ faced 1) 0))

;; A move's result is 8 times the mover's gain in stones, plus these flags.
(define again 1)
(define scored 2)
(define over 4)
(define (make-move-result gain flags) (fx+ (fx* gain 8) flags))
(define (gain-of move-result) (fxsra move-result 3))
(define (quiet-after move-result quiet) (if (any? move-result scored) 0 (fx+ quiet 1)))

(define (capture! own other last)
  (if (and (fx< last bowls) (fx= 1 (ref stack own last)))
      (let* ([faced (fx+ other (fx- bowls 1 last))] [taken (captured-stones (ref stack faced))])
        (unless (fxzero? taken)
          (put! stack own last 0)
          (put! stack faced 0))
        taken)
      0))

;; Fills the next frame, and returns the move's result. `quiet` counts the moves since a stone entered a store.
(define (play! at move quiet)
  (let* ([stones (ref stack at (bowl-of move))]
         [rounds (if relay? 0 (full-laps stones))]
         [sowing (if relay? (relay! at move) (sowing-of move (fx- stones (fx* rounds lap-length))))]
         [lap (sowing-of move lap-length)]
         [last (ref sowings sowing landing)]
         [next (fx+ at frame)]
         [own (if (moves-again? last) next (fx+ next bowls))]
         [other (if (moves-again? last) (fx+ next bowls) next)])
    (over-bowls begin bowl (put! stack own bowl (fx+ (ref stack at bowl) (ref sowings sowing bowl))))
    (over-bowls begin bowl
      (put! stack other bowl (fx+ (ref stack at (fx+ bowls bowl)) (ref sowings sowing (fx+ bowls bowl)))))
    (add! stack own (bowl-of move) (fx- stones))
    (unless (fxzero? rounds)
      (do ([bowl 0 (fx+ bowl 1)]) ((fx= bowl bowls))
        (add! stack own bowl (fx* rounds (ref sowings lap bowl)))
        (add! stack other bowl (fx* rounds (ref sowings lap bowls bowl)))))
    (let* ([kept (fx+ (capture! own other last) (ref sowings sowing own-store) (fx* rounds (ref sowings lap own-store)))]
           [given (fx+ (ref sowings sowing other-store) (fx* rounds (ref sowings lap other-store)))]
           [gain (fx- kept given)]
           [ahead (fx+ (ref stack at lead) gain)]
           [mine (over-bowls fx+ bowl (ref stack own bowl))]
           [theirs (fx- (stones-left at) kept given mine)]
           [flags (if (fxzero? (fx+ kept given)) 0 scored)])
      (define (hand-over! movers others margin)
        (put! stack next own-total movers)
        (put! stack next other-total others)
        (put! stack next lead margin))
      (cond [(or (fxzero? mine) (fxzero? theirs))
             (make-move-result (fx+ gain (fx* leftover-sign (fx- mine theirs))) over)]
            [(or (and end-at-majority? (fx> (fxabs ahead) (fx+ mine theirs)))
                 (fx>= (quiet-after flags quiet) quiet-limit))
             (make-move-result (fx+ gain (fx- mine theirs)) over)]
            [(moves-again? last) (hand-over! mine theirs ahead) (make-move-result gain (fxior flags again))]
            [else (hand-over! theirs mine (fx- ahead)) (make-move-result gain flags)]))))

;; Zobrist hashing: a random number for each bowl and count.
(define zobrist-keys (tabulate (* cells 256) (lambda (_) (random (expt 2 59)))))
(define (zobrist-key at cell) (ref zobrist-keys (fx* cell 256) (fxand (ref stack at cell) 255)))
(define (hash! at)
  (put! stack at key (over-bowls fxxor bowl (fxxor (zobrist-key at bowl) (zobrist-key at (fx+ bowls bowl))))))

;; The referee's board is (store0 store1 (row0 row1)), with the second row written backwards.
(define (rows-of board first?)
  (let ([row0 (car (caddr board))] [row1 (reverse (cadr (caddr board)))])
    (if first? (values row0 row1) (values row1 row0))))

(define (set-root! board first?)
  (let-values ([(own other) (rows-of board first?)])
    (for-each (lambda (cell stones) (put! stack root cell stones)) (iota cells) (append own other))
    (put! stack root own-total (apply + own))
    (put! stack root other-total (apply + other))
    (put! stack root lead (* (if first? 1 -1) (- (car board) (cadr board))))
    (hash! root)))
