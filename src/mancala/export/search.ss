;;; Principal-variation search. Depth counts sowings.

(define infinite (expt 2 40))
(define-register best-move 0)

;; Late move reductions: later moves are first searched less deep, by about the product of the two logarithms.
(define logarithms (tabulate 128 fxlength))
(define (reduction depth tried)
  (fxmin (fx- depth 2) (fxsra (fx* 14 (ref logarithms tried) (ref logarithms depth)) 6)))

;; The mover's score for a move that has just been played.
(define (search-after at side move-result depth quiet alpha beta)
  (let ([gain (fx* stone (gain-of move-result))] [next (fx+ at frame)])
    (cond [(any? move-result over) gain]
          [(any? move-result again) (fx+ gain (search next side depth 0 (fx- alpha gain) (fx- beta gain)))]
          [else (fx- gain (search next (fx- side) depth (quiet-after move-result quiet) (fx- gain beta) (fx- gain alpha)))])))

;; The first move gets the whole window, and costs no depth if it moves again. The others need only be refuted.
(define (try-move at side move tried depth quiet alpha beta)
  (tick!)
  (let ([move-result (play! at move quiet)] [less (fx- depth 1)])
    (define (probe depth beta) (search-after at side move-result depth quiet alpha beta))
    (if (fxzero? tried)
        (probe (if (any? move-result again) depth less) beta)
        (let* ([saved (reduction depth tried)]
               [score (if (fx> saved 0) (probe (fx- less saved) (fx+ alpha 1)) infinite)]
               [score (if (fx> score alpha) (probe less (fx+ alpha 1)) score)])
          (if (fx< alpha score beta) (probe less beta) score)))))

;; Tries the table's move and then the others by rank; outside PV nodes, only the first few. Returns a table entry.
(define (try-moves at side table-move depth quiet alpha beta)
  (let* ([legal (legal-moves at)]
         [table-move-count (if (any? legal (bit table-move)) 1 0)]
         [worth-trying (if (fx> (fx- beta alpha) 1) cells (fx+ 3 (fx* 2 depth depth)))])
    (let loop ([moves legal] [tried 0] [alpha alpha] [best (fx- infinite)] [bound upper-bound] [choice table-move])
      (if (or (fxzero? moves) (fx= tried worth-trying))
          (make-entry best depth bound choice)
          (begin
            (when (fx= tried table-move-count) (rank-moves! at side moves depth quiet))
            (let* ([move (if (fx< tried table-move-count) table-move (take-best-move! at))]
                   [score (try-move at side move tried depth quiet alpha beta)]
                   [rest (fxxor moves (bit move))])
              (cond [(fx>= score beta)
                     (update-history! at side move (fxxor legal moves) depth)
                     (make-entry score depth lower-bound move)]
                    [(fx> score alpha)
                     (when (fx= at root) (set! best-move move))
                     (loop rest (fx+ tried 1) score score exactly move)]
                    [else (loop rest (fx+ tried 1) alpha (fxmax best score) bound choice)])))))))

(define (search-with-table at side depth quiet alpha beta)
  (let* ([signature (signature-of at depth quiet)] [known (table-lookup signature)])
    (if (and (fx= (fx- beta alpha) 1)
             (fx>= (entry-depth known) depth)
             (any? known (if (fx>= (entry-score known) beta) lower-bound upper-bound)))
        (entry-score known)
        (let ([found (try-moves at side (entry-move known) depth quiet alpha beta)])
          (table-store! signature found)
          (entry-score found)))))

(define (search at side depth quiet alpha beta)
  (let ([most (fx* stone (stones-left at))])
    (when (or (fx> depth 0) (fx>= quiet 4)) (hash! at))
    (cond
      ;; 1. Nobody can gain more than the stones that are left.
      [(fx<= most alpha) most]
      [(fx>= (fx- most) beta) (fx- most)]
      ;; 2. Stop at the horizon, and at a repetition unless the search can play it out to the quiet limit.
      [(and (fx>= quiet 4) (fx< depth (fx- quiet-limit quiet)) (cycle-length at quiet))
       => (lambda (moves) (repetition-score at side quiet moves))]
      [(or (fx<= depth 0) (fx>= at last-frame)) (estimate at side quiet)]
      ;; 3. Reverse futility pruning: near the horizon, return an estimate that is far above beta.
      [(and (fx<= depth 4)
            (fx= (fx- beta alpha) 1)
            (let ([score (estimate at side quiet)])
              (and (fx>= (fx- score stone (fx* 96 depth)) beta) score)))]
      ;; 4. Try the moves. One sowing deep, the table costs more than it saves.
      [(fx= depth 1) (entry-score (try-moves at side no-move depth quiet alpha beta))]
      [else (search-with-table at side depth quiet alpha beta)])))

;; Searches ever deeper. `best-move` is fit to play at every moment.
(define (deepen! deepest quiet)
  (do ([depth 1 (fx+ depth 1)]) ((fx> depth deepest))
    (try-moves root 1 best-move depth quiet (fx- infinite) infinite)))
