;;; Judging a position without a search. `side` is 1 when the root's mover is to move, and otherwise -1.

;; What the root's mover would give up to keep the game moving.
(define-register impatience 0)
(define stall-horizon 16)

;; Quiet moves alternate, and both players must undo theirs, so a cycle has an even length of 4 or more.
(define (repeats? at quiet)
  (let ([earliest (fx- at (fx* frame (fxmin quiet remembered)))])
    (let loop ([earlier (fx- at (fx* 4 frame))])
      (and (fx>= earlier earliest)
           (or (fx= (ref stack earlier key) (ref stack at key)) (loop (fx- earlier (fx* 2 frame))))))))

;; A repetition leads to a stall, where each player takes their own row.
(define (repetition-score at side) (fx- (fx* stone (rows-margin at)) (fx* side impatience)))

;; The evaluation, drawn towards a stall's result as the quiet limit nears. Waiting costs the root's mover.
(define (estimate at side quiet)
  (let* ([score (evaluate at)]
         [nearness (fxmax 0 (fx- stall-horizon (fx- quiet-limit quiet)))]
         [pull (fx* nearness (fxsra (fx- (fx* stone (rows-margin at)) score) 4))]
         [waiting (fxsra (fx* impatience (fxmin quiet 32)) 5)])
    (within (fx* stone (stones-left at)) (fx- (fx+ score pull) (fx* side waiting)))))

;; A move's gain, plus the estimate of the position after it.
(define (glance at side move quiet)
  (tick!)
  (let* ([outcome (play! at move quiet)] [gain (fx* stone (gain-of outcome))])
    (cond [(any? outcome over) gain]
          [(any? outcome again) (fx+ gain (estimate (fx+ at frame) side 0))]
          [else (fx- gain (estimate (fx+ at frame) (fx- side) (quiet-after outcome quiet)))])))
