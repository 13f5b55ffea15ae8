;;; What a player could do at once. A score counts 64ths of a stone: what the mover will gain from here on,
;;; less what the other will.

(define stone 64)

;; Where a bowl's first sowing can end, as bits: in which own bowl directly, in which after passing the bowl that
;; faces it, in the emptied bowl itself, and in the store. An empty bowl has a bit too. More than a lap never captures.
(define directly 0)
(define round-the-board 12)
(define back-home 24)
(define is-empty 36)
(define in-store 48)
(define (reach-of move stones)
  (let ([sowing (tabulated-sowing move stones)])
    (cond [(fxzero? stones) (bit (fx+ is-empty (bowl-of move)))]
          [(or (fx> stones (fx* 2 lap-length)) (and (fxodd? move) (not clockwise?))) 0]
          [(any? (ref sowing outcome) again) (bit in-store)]
          [(or (fx< (ref sowing needed) 0) (fx> stones lap-length)) 0]
          [else
           (let ([last (ref sowing target)])
             (bit (fx+ last (cond [(fx= last (bowl-of move)) back-home]
                                  [(fxzero? (ref sowing bowls (facing last))) directly]
                                  [else round-the-board]))))])))
(define reaches
  (tabulate (* bowls 64)
            (lambda (index)
              (let ([move (* 2 (quotient index 64))] [stones (remainder index 64)])
                (fxior (reach-of move stones) (reach-of (+ move 1) stones))))))

(define row-bits (- (expt 2 bowls) 1))

(define threat-again 24)
(define (threat-of found) (fxand found 63))
(define (victims-of found) (fxsra found 6))

;; A row's threat is its largest capture, up to 23, plus 24 if it has a move that moves again.
;; Returns that, plus 64 times a mask of the other row's bowls that it can capture.
(define (threat-and-victims own other)
  (let* ([reach (over-bowls fxior bowl (ref reaches (fx* bowl 64) (fxmin (ref own bowl) 63)))]
         [empty (fxand (fxsra reach is-empty) row-bits)]
         [passing (fxior (fxand (fxsra reach round-the-board) empty) (fxand (fxsra reach back-home) row-bits))])
    (let loop ([targets (fxior (fxand reach empty) passing)] [most 0] [victims 0])
      (if (fxzero? targets)
          (fx+ (fxmin most (fx- threat-again 1)) (fx* threat-again (fxsra reach in-store)) (fx* 64 victims))
          (let* ([bowl (ref lowest-bits targets)]
                 [taken (captured-stones (fx+ (ref other (facing bowl)) (fxand (fxsra passing bowl) 1)))])
            (loop (fxand targets (fx- targets 1))
                  (largest most taken)
                  (fxior victims (fxand (bit (facing bowl)) (sign-bits (fx- taken))))))))))

;; The stones that a move captures, plus 64 if it moves again. A stone sown into the store counts once, or in a relay each time.
(define (tactical-score at move)
  (let* ([sowing (sowing-of at move)] [kept (ref sowing own-store)])
    (fx+ (captured-by at sowing) (if relay? kept (fxmin kept 1)) (fx* 64 (fxand (ref sowing outcome) again)))))

;; For any rules: most of the mover's best capture, an extra turn's stone, and a little for the stones on one's side.
(define (rule-of-thumb at)
  (let ([best (threat-of (threat-and-victims (own-row at) (other-row at)))])
    (fx+ (if (fx>= best threat-again) (fx+ (fx* 48 (fx- best threat-again)) stone) (fx* 48 best))
         (fx* 12 leftover-sign (rows-margin at)))))
