;;; Tools. The compiled search allocates nothing but its clock readings: its state is fixnums in fxvectors.

(define-syntax ref (syntax-rules () [(_ cells offset ...) (fxvector-ref cells (fx+ offset ...))]))
(define-syntax put! (syntax-rules () [(_ cells offset ... value) (fxvector-set! cells (fx+ offset ...) value)]))
(define-syntax add!
  (syntax-rules ()
    [(_ cells offset ... amount)
     (let ([index (fx+ offset ...)]) (put! cells index (fx+ (ref cells index) amount)))]))

;; A fixnum variable. Assigning an ordinary one would make work for the garbage collector.
(define-syntax define-register
  (syntax-rules ()
    [(_ name initial)
     (begin
       (define cell (fxvector initial))
       (define-syntax name (identifier-syntax [id (ref cell 0)] [(set! id value) (put! cell 0 value)])))]))

;; (unrolled fx+ (i 0 1) body) is body for i = 0 plus body for i = 1, with no loop.
(define-syntax unrolled
  (syntax-rules () [(_ combine (index value ...) body) (combine (let ([index value]) body) ...)]))

(define (tabulate size entry)
  (do ([table (make-fxvector size)] [index 0 (fx+ index 1)]) ((fx= index size) table)
    (put! table index (entry index))))

(define (bit index) (fxsll 1 index))
(define (any? bits mask) (not (fxzero? (fxand bits mask))))
(define (within most value) (fxmax (fx- most) (fxmin most value)))
