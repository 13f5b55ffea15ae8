;;; The learned evaluation. Each input picks a row of 96 weights. The rows are summed, and negative sums become 0.
;;; The score is the squares of the first 48 sums, less those of the others.
;;; Four neurons share a fixnum, 15 bits each. A sum starts from 2^14, so its top bit is set unless it is negative.

;; The inputs are each player's threat and stones in all, then the bowls.
(define summary-inputs 4)
(define inputs (+ summary-inputs cells))
(define rows-per-input 48)
;; A bowl that can be captured picks from the rows that start here, and any other bowl from those before.
(define first-victim-row 32)
(define lane 15)
(define (pack a b c d) (+ a (ash b lane) (ash c (* 2 lane)) (ash d (* 3 lane))))
(define top-bits (pack 16384 16384 16384 16384))

(define packed-rows
  (vector-map (lambda (row)
                (tabulate 24 (lambda (word) (unrolled pack (neuron 0 1 2 3) (ref row (fx* 4 word) neuron)))))
              weights))
(define picked (make-fxvector inputs 0))

(define-syntax squares
  (syntax-rules ()
    [(_ sums)
     (let* ([signs (fxand sums top-bits)] [rectified (fxand sums (fx- signs (fxsra signs (fx- lane 1))))])
       (unrolled fx+ (neuron 0 1 2 3)
         (let ([sum (fxand (fxsra rectified (fx* lane neuron)) 16383)]) (fx* sum sum))))]))

;; A few words at a time, so that their sums stay in the processor's registers.
(define-syntax squares-of
  (syntax-rules ()
    [(_ [sums word] ...)
     (let loop ([input 0] [sums top-bits] ...)
       (if (fx< input inputs)
           (let ([row (vector-ref packed-rows (ref picked input))])
             (loop (fx+ input 1) (fx+ sums (ref row word)) ...))
           (fx+ (squares sums) ...)))]))

(define (pick! input row) (put! picked input (fx+ (fx* input rows-per-input) (fxmin row (fx- rows-per-input 1)))))

(define (pick-bowls! at first-cell victims)
  (over-bowls begin bowl
    (let ([stones (ref stack at first-cell bowl)])
      (pick! (fx+ summary-inputs first-cell bowl)
             (if (any? victims (bit bowl)) (fx+ first-victim-row stones) (fxmin stones (fx- first-victim-row 1)))))))

(define (network-score at)
  (let ([own (threat-and-victims at (fx+ at bowls))] [other (threat-and-victims (fx+ at bowls) at)])
    (pick! 0 (threat-of own))
    (pick! 1 (threat-of other))
    (pick! 2 (fxsra (ref stack at own-total) 1))
    (pick! 3 (fxsra (ref stack at other-total) 1))
    (pick-bowls! at 0 (victims-of other))
    (pick-bowls! at bowls (victims-of own)))
  (fxsra (fx- (fx+ (squares-of [a 0] [b 1] [c 2] [d 3])
                   (squares-of [a 4] [b 5] [c 6] [d 7])
                   (squares-of [a 8] [b 9] [c 10] [d 11]))
              (fx+ (squares-of [a 12] [b 13] [c 14] [d 15])
                   (squares-of [a 16] [b 17] [c 18] [d 19])
                   (squares-of [a 20] [b 21] [c 22] [d 23])))
         5))

;; The network has never seen more stones than its own games start with.
(define (evaluate at) (if (fx<= (stones-left at) network-stones) (network-score at) (rule-of-thumb at)))
