;;; A yardstick: iterative-deepening alpha-beta on the difference of the stores.
;;; It plays Mancala2003 with any number of bowls, and thinks until the referee interrupts it.

(optimize-level 3)

(define *baseline-firstPlayer* 0)
(define *baseline-secondPlayer* 1)

;; The board, and the best move of the deepest search of it that has finished.
(define *baseline-best* '(#f . #f))

(define (baseline-getmove board player)
  (when (abax-rule 'relay) (error 'baseline-getmove "this program cannot play with relay sowing"))
  (baseline-think board player 100))

(define (baseline-getfinalmove board player)
  (if (equal? board (car *baseline-best*))
      (cdr *baseline-best*)
      (baseline-think board player 1)))

;; The pits counterclockwise: player 0's bowls ending with a, store 0, then the same for player 1.
(define (baseline-pits board)
  (let ([rows (caddr board)])
    (list->fxvector (append (reverse (car rows)) (list (car board)) (cadr rows) (list (cadr board))))))

;; A side is named by its first pit. A move is twice the bowl's offset from there, plus 1 if clockwise.
(define (baseline-think board player max-depth)
  (define bowls (length (car (caddr board))))
  (define half (fx+ bowls 1))
  (define size (fx* 2 half))
  (define win 10000)
  (define infinity 100000)
  ;; An extra turn costs no depth, but it costs a stone, so this many plies are enough.
  (define plies (fx+ max-depth 2 (apply + (fxvector->list (baseline-pits board)))))
  (define boards (vector-map (lambda (_) (make-fxvector size 0)) (make-vector plies)))
  ;; The move that was last best at each ply, which is tried first.
  (define favourites (make-fxvector plies 0))
  (define met-horizon? #f)

  (define (other side) (fx- half side))
  (define (store side) (fx+ side bowls))
  (define (origin side move) (fx+ side (fxsra move 1)))
  (define (add! pits pit stones) (fxvector-set! pits pit (fx+ (fxvector-ref pits pit) stones)))
  (define (lead pits side) (fx- (fxvector-ref pits (store side)) (fxvector-ref pits (store (other side)))))

  (define (row-empty? pits side)
    (let loop ([pit side])
      (or (fx= pit (store side))
          (and (fx= 0 (fxvector-ref pits pit)) (loop (fx+ pit 1))))))

  (define (row-total pits side)
    (do ([pit side (fx+ pit 1)] [total 0 (fx+ total (fxvector-ref pits pit))])
        ((fx= pit (store side)) total)))

  (define (final-score pits side)
    (let ([margin (fx+ (lead pits side) (fx- (row-total pits side) (row-total pits (other side))))])
      (cond [(fx> margin 0) (fx+ margin win)]
            [(fx< margin 0) (fx- margin win)]
            [else 0])))

  ;; Returns the pit that gets the last stone.
  (define (sow! pits side move)
    (let ([from (origin side move)] [step (if (fxodd? move) -1 1)] [skipped (store (other side))])
      (let ([stones (fxvector-ref pits from)])
        (fxvector-set! pits from 0)
        (let loop ([pit from] [stones stones])
          (if (fx= stones 0)
              pit
              (let* ([next (fx+ pit step)]
                     [next (cond [(fx= next size) 0] [(fx< next 0) (fx- size 1)] [else next])])
                (cond [(fx= next skipped) (loop next stones)]
                      [else (add! pits next 1) (loop next (fx- stones 1))])))))))

  (define (capture! pits side last)
    (when (and (fx<= side last) (fx< last (store side)) (fx= 1 (fxvector-ref pits last)))
      (let* ([facing (fx- (fx* 2 bowls) last)] [stones (fxvector-ref pits facing)])
        (when (fx> stones 0)
          (add! pits (store side) (fx+ stones 1))
          (fxvector-set! pits facing 0)
          (fxvector-set! pits last 0)))))

  (define (try ply side move depth alpha beta)
    (let ([before (vector-ref boards ply)] [pits (vector-ref boards (fx+ ply 1))])
      (do ([pit 0 (fx+ pit 1)]) ((fx= pit size))
        (fxvector-set! pits pit (fxvector-ref before pit)))
      (let ([last (sow! pits side move)])
        (capture! pits side last)
        (cond [(or (row-empty? pits 0) (row-empty? pits half)) (final-score pits side)]
              [(fx= last (store side)) (search (fx+ ply 1) side depth alpha beta)]
              [(fx= depth 1) (set! met-horizon? #t) (lead pits side)]
              [else (fx- (search (fx+ ply 1) (other side) (fx- depth 1) (fx- beta) (fx- alpha)))]))))

  ;; Tries the favourite, then the others from the store outwards.
  (define (search ply side depth alpha beta)
    (let ([pits (vector-ref boards ply)] [favourite (fxvector-ref favourites ply)])
      (let loop ([move favourite] [next (fx- (fx* 2 bowls) 1)] [alpha alpha])
        (let* ([score (if (fx= 0 (fxvector-ref pits (origin side move)))
                          alpha
                          (try ply side move depth alpha beta))]
               [next (if (fx= next favourite) (fx- next 1) next)])
          (when (fx> score alpha) (fxvector-set! favourites ply move))
          (if (or (fx>= score beta) (fx< next 0))
              (fxmax score alpha)
              (loop next (fx- next 1) (fxmax score alpha)))))))

  (define (notation move)
    (list (list-ref '(a b c d e f g h i j k l) (fx- bowls 1 (fxsra move 1)))
          (if (fxodd? move) 'r 'l)))

  (vector-set! boards 0 (baseline-pits board))
  (let deepen ([depth 1])
    (set! met-horizon? #f)
    (search 0 (if (eqv? player *baseline-firstPlayer*) 0 half) depth (fx- infinity) infinity)
    (set! *baseline-best* (cons board (notation (fxvector-ref favourites 0))))
    (if (and met-horizon? (fx< depth max-depth))
        (deepen (fx+ depth 1))
        (cdr *baseline-best*))))
