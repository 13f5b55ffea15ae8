;;; Static evaluation. `side` is 1 when the root's mover is to move, and otherwise -1.

;; What the root's mover will give up to avoid a stall.
(define-register contempt 0)
(define stall-horizon 16)

;; The length of the cycle that has led back to this position, or #f.
;; Quiet moves alternate, and both players must undo theirs, so a cycle has an even length of 4 or more.
(define (cycle-length at quiet)
  (let loop ([moves 4])
    (cond [(fx> moves (fxmin quiet remembered)) #f]
          [(fx= (key-of (fx- at (fx* moves frame))) (key-of at)) moves]
          [else (loop (fx+ moves 2))])))

;; A cycle that is kept up ends in a stall, where each player takes their own row as it is at the quiet limit.
(define (repetition-score at side quiet moves)
  (let* ([steps (remainder (- quiet-limit quiet) moves)]
         [rows (fx* stone (rows-margin (fx- at (fx* frame (fx- moves steps)))))])
    (fx- (if (fxodd? steps) (fx- rows) rows) (fx* side contempt))))

;; The evaluation, drawn towards a stall's result as the quiet limit nears. Waiting costs the root's mover.
(define (estimate at side quiet)
  (let* ([score (evaluate at)]
         [nearness (fxmax 0 (fx- stall-horizon (fx- quiet-limit quiet)))]
         [pull (fx* nearness (fxsra (fx- (fx* stone (rows-margin at)) score) 4))]
         [waiting (fxsra (fx* contempt (fxmin quiet 32)) 5)])
    (within (fx* stone (stones-left at)) (fx- (fx+ score pull) (fx* side waiting)))))

;; Plays a move for the search, which needs the next position's key and must watch the clock.
(define (visit! at move quiet)
  (tick!)
  (let ([move-result (play! at move quiet)])
    (hash! (fx+ at frame))
    move-result))

;; A move's gain, plus the estimate of the position after it.
(define (one-ply-score at side move quiet)
  (let* ([move-result (visit! at move quiet)] [gain (fx* stone (gain-of move-result))])
    (cond [(any? move-result over) gain]
          [(any? move-result again) (fx+ gain (estimate (fx+ at frame) side 0))]
          [else (fx- gain (estimate (fx+ at frame) (fx- side) (quiet-after move-result quiet)))])))
