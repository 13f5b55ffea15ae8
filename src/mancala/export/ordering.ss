;;; The order in which moves are tried.

;; History heuristic: a move's score says how often it has cut a search off, for this side and this many stones.
(define history-scores (make-fxvector 2048 0))
(define-inline (history-index at side move)
  (fx+ (fx* 512 (fx+ side 1)) (fx* 32 (fxmin (ref (own-row at) (bowl-of move)) 31)) move))

;; A history score changes less as it nears 2^14, so old results fade.
(define-inline (adjust-history! index bonus)
  (add! history-scores index (fx- bonus (fxsra (fx* (ref history-scores index) (fxabs bonus)) 14))))

(define (update-history! at side best failed depth)
  (let ([bonus (fxmin (fx* 16 depth depth) 2048)])
    (adjust-history! (history-index at side best) bonus)
    (for-each-move move failed (adjust-history! (history-index at side move) (fx- bonus)))))

;; Beside each frame of the stack are its moves, each as 32 times its rank plus the move.
(define move-lists (vector-map (lambda (_) (make-fxvector cells)) stack))
(define no-move 31)
(define unranked (- (expt 2 50)))
(define (move-of ranked) (fxand ranked 31))
(define (rank-of ranked) (fxsra ranked 5))

;; One-ply scores order the moves far better than tactical scores, and repay their cost from this depth.
(define one-ply-ordering-depth 3)
(define (rank-moves! at side moves depth quiet)
  (let ([move-list (vector-ref move-lists at)])
    (define-inline (history-score move) (ref history-scores (history-index at side move)))
    (define-inline (rank! move rank) (put! move-list move (fx+ (fx* 32 rank) move)))
    (over-bowls begin bowl (unrolled begin (way 0 1) (put! move-list (fx* 2 bowl) way unranked)))
    (if (fx>= depth one-ply-ordering-depth)
        (for-each-move move moves (rank! move (fx+ (one-ply-score at side move quiet) (fxsra (history-score move) 7))))
        (for-each-move move moves (rank! move (fx+ (fx* 8192 (tactical-score at move)) (history-score move)))))))

;; Returns the move with its rank. Most nodes need only the best few, so nothing is sorted.
(define (take-best-move! at)
  (let* ([move-list (vector-ref move-lists at)]
         [best (over-bowls largest bowl
                 (let ([left (ref move-list (fx* 2 bowl))])
                   (if clockwise? (largest left (ref move-list (fx* 2 bowl) 1)) left)))])
    (put! move-list (move-of best) unranked)
    best))
