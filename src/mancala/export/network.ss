;;; The learned evaluation. Each input picks a row of 96 weights. The rows are summed, and negative sums become 0.
;;; The score is the squares of the first 48 sums, less those of the others.

;; The inputs are each player's threat and stones in all, then the bowls.
(define summary-inputs 4)
(define rows-per-input 48)
;; A bowl that can be captured picks from the rows that start here, and any other bowl from those before.
(define first-victim-row 32)

;; Five neurons share a fixnum, 12 bits each. Twenty weights add up to at most 1,260 either way, so a sum that starts
;; from 2,048 stays in its lane. Each half of the neurons takes ten words, and leaves two lanes unused.
(define lane-bits 12)
(define lane-zero 2048)
(define (pack-word lane-value) (unrolled fx+ (lane 0 1 2 3 4) (fxsll (lane-value lane) (fx* lane lane-bits))))
(define (pack-row row)
  (tabulate 20 (lambda (word)
                 (pack-word (lambda (lane)
                              (let ([neuron (fx+ (fx* 5 (fxremainder word 10)) lane)])
                                (if (fx< neuron 48) (ref row (fx* 48 (fxquotient word 10)) neuron) 0)))))))
(define packed-rows (vector-map pack-row weights))

;; The inputs are taken in pairs, with the sum of every two rows made in advance. That halves the additions.
;; A bowl is paired with the one that faces it, because few of their combinations occur, and those stay in the cache.
(define (pair-sums first second start)
  (build-vector (* rows-per-input rows-per-input)
                (lambda (index)
                  (let ([a (vector-ref packed-rows (fx+ (fx* first rows-per-input) (fxquotient index rows-per-input)))]
                        [b (vector-ref packed-rows (fx+ (fx* second rows-per-input) (fxremainder index rows-per-input)))])
                    (tabulate 20 (lambda (word) (fx+ start (ref a word) (ref b word))))))))
(define threat-sums (pair-sums 0 1 (pack-word (lambda (_) lane-zero))))
(define total-sums (pair-sums 2 3 0))
(define bowl-sums
  (build-vector bowls (lambda (bowl) (pair-sums (+ summary-inputs bowl) (+ summary-inputs bowls (facing bowl)) 0))))

(define-inline (pick sums first-row second-row)
  (vector-ref sums (fx+ (fx* (fxmin first-row (fx- rows-per-input 1)) rows-per-input)
                        (fxmin second-row (fx- rows-per-input 1)))))

(define-inline (row-for-bowl row bowl victims)
  (fx+ (fxmin (ref row bowl) (fx- first-victim-row 1)) (fx* first-victim-row (fxand (fxsra victims bowl) 1))))

(define squares (tabulate (* 2 lane-zero) (lambda (sum) (expt (max 0 (- sum lane-zero)) 2))))

;; The network's output for these picked rows. Each is bound to a variable, so that most stay in registers.
(define-syntax output
  (lambda (form)
    (syntax-case form ()
      [(_ picked ...)
       (with-syntax ([(row ...) (generate-temporaries #'(picked ...))])
         #'(let ([row picked] ...)
             (define-inline (half first-word)
               (unrolled fx+ (word 0 1 2 3 4 5 6 7 8 9)
                 (let ([sums (fx+ (ref row first-word word) ...)])
                   (unrolled fx+ (lane 0 1 2 3 4)
                     (if (fx< (fx+ (fx* 5 word) lane) 48)
                         (ref squares (fxand (fxsra sums (fx* lane lane-bits)) (fx- (bit lane-bits) 1)))
                         0)))))
             (fxsra (fx- (half 0) (half 10)) 5)))])))

(define (network-score at)
  (let* ([own (own-row at)]
         [other (other-row at)]
         [ours (threat-and-victims own other)]
         [theirs (threat-and-victims other own)])
    (over-bowls (output (pick threat-sums (threat-of ours) (threat-of theirs))
                        (pick total-sums (fxsra (ref own total) 1) (fxsra (ref other total) 1)))
                bowl
                (pick (vector-ref bowl-sums bowl)
                      (row-for-bowl own bowl (victims-of theirs))
                      (row-for-bowl other (facing bowl) (victims-of ours))))))

;; The evaluation cache. A search asks about many positions twice: to order a move, and then to prune it.
;; An entry is the score, above the upper 32 bits of the key.
(define cache-entries 8192)
(define cache (make-fxvector cache-entries 0))
(define (cached-score at)
  (let* ([slot (fxand (key-of at) (fx- cache-entries 1))] [check (fxsra (key-of at) 27)] [entry (ref cache slot)])
    (if (fx= (fxand entry #xffffffff) check)
        (fxsra entry 32)
        (let ([score (network-score at)])
          (put! cache slot (fx+ (fx* score #x100000000) check))
          score))))

;; The network has never seen more stones than its own games start with.
(define (evaluate at) (if (fx<= (stones-left at) network-stones) (cached-score at) (rule-of-thumb at)))
