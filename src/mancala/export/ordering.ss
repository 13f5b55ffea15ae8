;;; The order in which moves are tried.

;; History heuristic: a move's score says how often it has cut a search off, for this side and this many stones.
(define history-scores (make-fxvector 2048 0))
(define (history-index at side move)
  (fx+ (fx* 512 (fx+ side 1)) (fx* 32 (fxmin (ref stack at (bowl-of move)) 31)) move))

;; A history score changes less as it nears 2^14, so old results fade.
(define (adjust-history! index bonus)
  (add! history-scores index (fx- bonus (fxsra (fx* (ref history-scores index) (fxabs bonus)) 14))))

(define (update-history! at side best failed depth)
  (let ([bonus (fxmin (fx* 16 depth depth) 2048)])
    (adjust-history! (history-index at side best) bonus)
    (do ([move 0 (fx+ move 1)] [rest failed (fxsra rest 1)]) ((fxzero? rest))
      (when (fxodd? rest) (adjust-history! (history-index at side move) (fx- bonus))))))

;; Beside each frame of the stack are its moves, each as 32 times its rank plus the move.
(define ranks (make-fxvector (fxvector-length stack) 0))
(define no-move 31)
(define unranked (most-negative-fixnum))

;; One-ply scores order the moves far better than tactical scores, and repay their cost above a large subtree.
(define (rank-moves! at side moves depth quiet)
  (do ([move 0 (fx+ move 1)]) ((fx= move cells))
    (put! ranks at move
          (if (any? moves (bit move))
              (let* ([history-score (ref history-scores (history-index at side move))]
                     [rank (if (fx>= depth 3)
                               (fx+ (one-ply-score at side move quiet) (fxsra history-score 7))
                               (fx+ (fx* 8192 (tactical-score at move)) history-score))])
                (fx+ (fx* 32 rank) move))
              unranked))))

(define (take-best-move! at)
  (do ([move 0 (fx+ move 1)] [best unranked (fxmax best (ref ranks at move))])
      ((fx= move cells)
       (put! ranks at (fxand best 31) unranked)
       (fxand best 31))))
