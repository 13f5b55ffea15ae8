;;; The player. The referee sends only the board, so the quiet moves between two calls are worked out here.

;; The question whose answer is in `best-move`, as (board . first?), and the quiet moves that led to it.
(define asked #f)
(define-register quiet-moves 0)

(define (stored board) (+ (car board) (cadr board)))

;; Is the root's key that of a reply to the position in the next frame?
(define (follows-by-a-reply?)
  (let ([after (+ root frame)])
    (exists (lambda (move)
              (and (any? (legal-moves after) (bit move))
                   (not (any? (play! after move 0) over))
                   (begin (hash! (+ after frame)) (= (key-of (+ after frame)) (key-of root)))))
            (iota cells))))

(define (frame-at at) (cons (fxvector-copy (own-row at)) (fxvector-copy (other-row at))))
(define (set-frame! at rows)
  (do ([cell 0 (+ cell 1)]) ((> cell key))
    (put! (own-row at) cell (ref (car rows) cell))
    (put! (other-row at) cell (ref (cdr rows) cell))))

;; Moves the root on from the last question, and returns the count of quiet moves. That is one short
;; after an opponent's extra turn that ended quietly, and starts from 0 on a board that does not follow.
(define (advance-root! before board first?)
  (let ([move-result (if (and before (eq? (cdr before) first?)) (play! root best-move 0) over)]
        [old-root (frame-at root)]
        [after (+ root frame)])
    (set-root! board first?)
    (cond [(or (any? move-result (+ over again)) (not (follows-by-a-reply?))) 0]
          [(not (= (stones-left after) (stones-left root))) 0]
          [else
           (hash! after)
           (do ([at 0 (+ at frame)]) ((= at (- root (* 2 frame))))
             (set-frame! at (frame-at (+ at (* 2 frame)))))
           (set-frame! (- root (* 2 frame)) old-root)
           (set-frame! (- root frame) (frame-at after))
           (min (+ (quiet-after move-result quiet-moves) 1) (- quiet-limit 1))])))

;; The further ahead a stall would leave us, the more we can afford to avoid one. One that loses is avoided too.
(define (impatience-at-root)
  (let ([margin (+ (lead root) (rows-margin root))])
    (if (< margin 0) (* 2 stone) (min (* 3 stone) (+ 16 (* 8 margin))))))

(define (think board first? microseconds deepest)
  (let ([start (now)] [before asked])
    (set! asked #f)
    (set! quiet-moves (advance-root! before board first?))
    (set! contempt (impatience-at-root))
    (set! best-move (fxfirst-bit-set (legal-moves root)))
    (set! asked (cons board first?))
    (let ([decided? (> (abs (lead root)) (stones-left root))])
      (when (> (fxbit-count (legal-moves root)) 1)
        (until (+ start (if decided? (quotient microseconds 10) microseconds))
               (lambda () (deepen! deepest quiet-moves)))))
    (notation best-move)))

;; A board of another size, or with over a million stones, gets its first legal move.
(define (answer board first? microseconds deepest)
  (let-values ([(own other) (rows-of board first?)])
    (if (and (= (length own) (length other) bowls)
             (exists positive? own)
             (<= (apply + (stored board) (append own other)) 1000000))
        (think board first? microseconds deepest)
        (notation (* 2 (- (length own) (length (or (memp positive? own) own))))))))

;; Abax's referee may give a budget for the whole game. No other referee defines that name.
(define (microseconds-for-move)
  (let ([left (if (top-level-bound? 'abax-game-seconds-left) ((top-level-value 'abax-game-seconds-left)) +inf.0)])
    (exact (round (min thinking-microseconds (* 1e6 (max shortest-search-seconds (/ (- left reserve-seconds) moves-ahead))))))))

(define (getmove board first?) (answer board first? (microseconds-for-move) 100))

(define (getfinalmove board first?)
  (if (equal? asked (cons board first?)) (notation best-move) (answer board first? 1000 1)))
