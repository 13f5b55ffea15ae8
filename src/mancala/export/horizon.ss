;;; Static evaluation. `side` is 1 when the root's mover is to move, and otherwise -1.

;; What the root's mover will give up to avoid a stall.
(define-register contempt 0)
(define stall-horizon 16)

;; Quiet moves alternate, and both players must undo theirs, so a cycle has an even length of 4 or more.
(define (repeats? at quiet)
  (let ([earliest (fx- at (fx* frame (fxmin quiet remembered)))])
    (let loop ([earlier (fx- at (fx* 4 frame))])
      (and (fx>= earlier earliest)
           (or (fx= (ref stack earlier key) (ref stack at key)) (loop (fx- earlier (fx* 2 frame))))))))

;; A repetition leads to a stall, where each player takes their own row.
(define (repetition-score at side) (fx- (fx* stone (rows-margin at)) (fx* side contempt)))

;; The evaluation, drawn towards a stall's result as the quiet limit nears. Waiting costs the root's mover.
(define (estimate at side quiet)
  (let* ([score (evaluate at)]
         [nearness (fxmax 0 (fx- stall-horizon (fx- quiet-limit quiet)))]
         [pull (fx* nearness (fxsra (fx- (fx* stone (rows-margin at)) score) 4))]
         [waiting (fxsra (fx* contempt (fxmin quiet 32)) 5)])
    (within (fx* stone (stones-left at)) (fx- (fx+ score pull) (fx* side waiting)))))

;; A move's gain, plus the estimate of the position after it.
(define (one-ply-score at side move quiet)
  (tick!)
  (let* ([move-result (play! at move quiet)] [gain (fx* stone (gain-of move-result))])
    (cond [(any? move-result over) gain]
          [(any? move-result again) (fx+ gain (estimate (fx+ at frame) side 0))]
          [else (fx- gain (estimate (fx+ at frame) (fx- side) (quiet-after move-result quiet)))])))
