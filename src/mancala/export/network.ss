;;; The learned evaluation. Each bowl and each player's threat picks a row of 64 weights. The rows are summed,
;;; negative sums become 0, and the last row weighs the result.
;;; Four neurons share a fixnum, 15 bits each. A sum starts from 2^14, so its top bit is set unless it is negative.

(define inputs 18)
(define rows-per-input 48)
(define lane 15)
(define (pack a b c d) (+ a (ash b lane) (ash c (* 2 lane)) (ash d (* 3 lane))))
(define top-bits (pack 16384 16384 16384 16384))

(define packed-rows
  (vector-map (lambda (row)
                (tabulate 16 (lambda (word) (unrolled pack (neuron 0 1 2 3) (ref row (fx* 4 word) neuron)))))
              weights))
(define output-weights (vector-ref weights (* inputs rows-per-input)))
(define picked (make-fxvector inputs 0))

(define-syntax weigh
  (syntax-rules ()
    [(_ sums word)
     (let* ([signs (fxand sums top-bits)] [rectified (fxand sums (fx- signs (fxsra signs (fx- lane 1))))])
       (unrolled fx+ (neuron 0 1 2 3)
         (fx* (fxand (fxsra rectified (fx* lane neuron)) 16383) (ref output-weights (fx* 4 word) neuron))))]))

;; A few words at a time, so that their sums stay in the processor's registers.
(define-syntax share-of
  (syntax-rules ()
    [(_ [sums word] ...)
     (let loop ([input 0] [sums top-bits] ...)
       (if (fx< input inputs)
           (let ([row (vector-ref packed-rows (ref picked input))])
             (loop (fx+ input 1) (fx+ sums (ref row word)) ...))
           (fx+ (weigh sums word) ...)))]))

(define (network-score at)
  (define (pick! input row) (put! picked input (fx+ (fx* input rows-per-input) (fxmin row (fx- rows-per-input 1)))))
  (over-bowls begin bowl (pick! bowl (ref stack at bowl)))
  (over-bowls begin bowl (pick! (fx+ bowls bowl) (ref stack at (fx+ bowls bowl))))
  (pick! cells (threat at (fx+ at bowls)))
  (pick! (fx+ cells 1) (threat (fx+ at bowls) at))
  (fxsra (fx+ (share-of [a 0] [b 1] [c 2] [d 3])
              (share-of [a 4] [b 5] [c 6] [d 7])
              (share-of [a 8] [b 9] [c 10] [d 11])
              (share-of [a 12] [b 13] [c 14] [d 15]))
         9))

;; The network has never seen more stones than a game of Mancala2003 has.
(define (evaluate at) (if (fx<= (stones-left at) 128) (network-score at) (rule-of-thumb at)))
