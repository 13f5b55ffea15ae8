;;; What a player could do at once. A score counts 64ths of a stone: what the mover will gain from here on,
;;; less what the other will.

(define stone 64)

;; Where a bowl's stones can end, as bits: in which own bowl directly, in which after passing the bowl that
;; faces it, in the emptied bowl itself, and in the store. More than a lap never captures.
(define directly 0)
(define round-the-board 12)
(define back-home 24)
(define in-store 36)
(define (reach-of move stones)
  (let* ([sowing (sowing-of move (fx- stones (fx* (full-laps stones) lap-length)))]
         [last (ref sowings sowing landing)])
    (cond [(or (fxzero? stones) (fx> (full-laps stones) 1) (and (fxodd? move) (not clockwise?))) 0]
          [(moves-again? last) (bit in-store)]
          [(or (fx>= last bowls) (fx> stones lap-length)) 0]
          [(fx= last (bowl-of move)) (bit (fx+ back-home last))]
          [(fxzero? (ref sowings sowing (facing last))) (bit (fx+ directly last))]
          [else (bit (fx+ round-the-board last))])))
(define reaches
  (tabulate (* bowls 64)
            (lambda (index)
              (let ([move (* 2 (quotient index 64))] [stones (remainder index 64)])
                (fxior (reach-of move stones) (reach-of (+ move 1) stones))))))

(define row-bits (- (expt 2 bowls) 1))
(define lowest-bits (tabulate (+ row-bits 1) fxfirst-bit-set))

(define threat-again 24)
(define (threat-of found) (fxand found 63))
(define (victims-of found) (fxsra found 6))

;; A row's threat is its largest capture, up to 23, plus 24 if it has a move that moves again.
;; Returns that, plus 64 times a mask of the other row's bowls that it can capture.
(define (threat-and-victims own other)
  (let* ([reach (over-bowls fxior bowl (ref reaches (fx* bowl 64) (fxmin (ref stack own bowl) 63)))]
         ;; One less than a count is negative only for an empty bowl, which spares a branch.
         [empty (over-bowls fxior bowl (fxand (fxsra (fx- (ref stack own bowl) 1) 59) (bit bowl)))]
         [passing (fxior (fxand (fxsra reach round-the-board) empty) (fxand (fxsra reach back-home) row-bits))])
    (let loop ([targets (fxior (fxand reach empty) passing)] [most 0] [victims 0])
      (if (fxzero? targets)
          (fx+ (fxmin most (fx- threat-again 1)) (fx* threat-again (fxsra reach in-store)) (fx* 64 victims))
          (let* ([bowl (ref lowest-bits targets)]
                 [victim (fx- bowls 1 bowl)]
                 [taken (captured-stones (fx+ (ref stack other victim) (fxand (fxsra passing bowl) 1)))])
            (loop (fxand targets (fx- targets 1))
                  (fxmax most taken)
                  (if (fxzero? taken) victims (fxior victims (bit victim)))))))))

;; The stones that a move takes at once, roughly, or 64 if it moves again.
(define (tactical-score at move)
  (let* ([stones (ref stack at (bowl-of move))]
         [rounds (full-laps stones)]
         [sowing (sowing-of move (fx- stones (fx* rounds lap-length)))]
         [last (ref sowings sowing landing)])
    (cond [(moves-again? last) 64]
          [(and (fx< last bowls) (fxzero? rounds) (or (fxzero? (ref stack at last)) (fx= last (bowl-of move))))
           (fx+ (ref sowings sowing own-store)
                (captured-stones (fx+ (ref stack at (facing last)) (ref sowings sowing (facing last)))))]
          [else (fx+ rounds (ref sowings sowing own-store))])))

;; For any rules: most of the mover's best capture, an extra turn's stone, and a little for the stones on one's side.
(define (rule-of-thumb at)
  (let ([best (threat-of (threat-and-victims at (fx+ at bowls)))])
    (fx+ (if (fx>= best threat-again) (fx+ (fx* 48 (fx- best threat-again)) stone) (fx* 48 best))
         (fx* 12 leftover-sign (rows-margin at)))))
