;;; Principal-variation search, which prunes and reduces as the engine's does. Depth counts sowings.

(define infinite (expt 2 32))
(define-register best-move 0)
(define bit-lengths (tabulate 128 fxlength))

;; Late move reductions: a move is first searched less deep, the later it comes and the further its one-ply score
;; falls short of alpha. Near the horizon moves have no such score, so only lateness counts.
(define (reduction depth tried shortfall pv-node?)
  (if (fx< depth one-ply-ordering-depth)
      (if (and (fx= depth 2) (fx>= tried 4) (not pv-node?)) 1 0)
      (let* ([scale (ref bit-lengths depth)]
             [for-lateness (fx* 8 scale (ref bit-lengths tried))]
             [for-shortfall (fxsra (fx* 20 scale (fxmax (fx* -2 stone) (fxmin shortfall (fx* 256 stone)))) 8)])
        (fxmin (fx- depth 2) (fxsra (fx+ for-lateness for-shortfall) 6)))))

;; Late move pruning: outside PV nodes, only this many moves are tried. Within two sowings of the horizon they are
;; fewer, the further the node's estimate falls short of alpha.
(define (late-move-limit depth shortfall)
  (let ([usual (fx+ 1 (fx* 3 depth))])
    (cond [(fx> depth 3) cells]
          [(fx= depth 3) usual]
          [else (fxmax 2 (fx- usual (fxmax -2 (fxquotient shortfall (fx* 2 stone depth)))))])))

;; The mover's score for a move that has just been played.
(define (search-after at side move-result depth quiet alpha beta)
  (let ([gain (fx* stone (gain-of move-result))] [next (fx+ at frame)])
    (cond [(any? move-result over) gain]
          [(any? move-result again) (fx+ gain (search next side depth 0 (fx- alpha gain) (fx- beta gain)))]
          [else (fx- gain (search next (fx- side) depth (quiet-after move-result quiet) (fx- gain beta) (fx- gain alpha)))])))

;; The first move gets the whole window, and costs no depth if it moves again. The others need only be refuted.
(define (try-move at side ranked tried depth quiet alpha beta)
  (let ([move-result (visit! at (move-of ranked) quiet)] [less (fx- depth 1)])
    (define-inline (probe depth beta) (search-after at side move-result depth quiet alpha beta))
    (if (fxzero? tried)
        (probe (fx+ less (fxand move-result again)) beta)
        (let* ([saved (reduction depth tried (fx- alpha (rank-of ranked)) (fx> (fx- beta alpha) 1))]
               [score (if (fx> saved 0) (probe (fx- less saved) (fx+ alpha 1)) infinite)]
               [score (if (fx> score alpha) (probe less (fx+ alpha 1)) score)])
          (if (fx< alpha score beta) (probe less beta) score)))))

;; Tries the table's move and then the others by rank, up to `limit` in all. Returns a table entry.
(define (try-moves at side table-move limit depth quiet alpha beta)
  (let* ([legal (legal-moves at)] [table-move-count (fxand (fxsra legal table-move) 1)])
    (let loop ([moves legal] [tried 0] [alpha alpha] [best (fx- infinite)] [bound upper-bound] [choice table-move])
      (if (or (fxzero? moves) (fx= tried limit))
          (make-entry best depth bound choice)
          (begin
            (when (fx= tried table-move-count) (rank-moves! at side moves depth quiet))
            (let* ([ranked (if (fx< tried table-move-count) table-move (take-best-move! at))]
                   [score (try-move at side ranked tried depth quiet alpha beta)]
                   [move (move-of ranked)]
                   [rest (fxxor moves (bit move))])
              (when (and (fx= at root) (fx> score alpha)) (set! best-move move))
              (cond [(fx>= score beta)
                     (update-history! at side move (fxxor legal moves) depth)
                     (make-entry score depth lower-bound move)]
                    [(fx> score alpha) (loop rest (fx+ tried 1) score score exactly move)]
                    [else (loop rest (fx+ tried 1) alpha (largest best score) bound choice)])))))))

;; One sowing deep, the table costs more than it saves.
(define (search-moves at side limit depth quiet alpha beta)
  (if (fx= depth 1)
      (entry-score (try-moves at side no-move limit depth quiet alpha beta))
      (let* ([signature (signature-of at depth quiet)] [known (table-lookup signature)])
        (if (and (fx= (fx- beta alpha) 1)
                 (fx>= (entry-depth known) depth)
                 (any? known (if (fx>= (entry-score known) beta) lower-bound upper-bound)))
            (entry-score known)
            (let ([found (try-moves at side (entry-move known) limit depth quiet alpha beta)])
              (table-store! signature found)
              (entry-score found))))))

(define (search at side depth quiet alpha beta)
  (let ([most (fx* stone (stones-left at))])
    (cond
      ;; 1. Nobody can gain more than the stones that are left.
      [(fx<= most alpha) most]
      [(fx>= (fx- most) beta) (fx- most)]
      ;; 2. Stop at the horizon, and at a repetition unless the search can play it out to the quiet limit.
      [(and (fx>= quiet 4) (fx< depth (fx- quiet-limit quiet)) (cycle-length at quiet))
       => (lambda (moves) (repetition-score at side quiet moves))]
      [(or (fx<= depth 0) (fx>= at last-frame)) (estimate at side quiet)]
      ;; 3. Reverse futility pruning: near the horizon, return an estimate that is far above beta.
      [(and (fx<= depth 4) (fx= (fx- beta alpha) 1))
       (let ([score (estimate at side quiet)])
         (if (fx>= (fx- score stone (fx* 96 depth)) beta)
             score
             (search-moves at side (late-move-limit depth (fx- alpha score)) depth quiet alpha beta)))]
      [else (search-moves at side cells depth quiet alpha beta)])))

;; Searches in a window round the expected score, and widens the window until the result lies inside it.
(define (aspiration-search depth quiet expected)
  (let widen ([expected expected] [half-width (if (fx< depth 4) infinite stone)])
    (let* ([alpha (fx- expected half-width)]
           [beta (fx+ expected half-width)]
           [score (entry-score (try-moves root 1 best-move cells depth quiet alpha beta))])
      (if (fx< alpha score beta) score (widen score (fx* 2 half-width))))))

;; Searches ever deeper. `best-move` is fit to play at every moment.
(define (deepen! deepest quiet)
  (age-table!)
  (do ([depth 1 (fx+ depth 1)] [score 0 (aspiration-search depth quiet score)]) ((fx> depth deepest))))
