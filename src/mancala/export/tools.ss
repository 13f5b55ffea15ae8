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
;; With (f x) in place of fx+, f also gets x as its first operand.
(define-syntax unrolled
  (syntax-rules ()
    [(_ (combine first ...) (index value ...) body) (combine first ... (let ([index value]) body) ...)]
    [(_ combine indices body) (unrolled (combine) indices body)]))

;; A function that is always inlined. Chez inlines only the smallest by itself.
(define-syntax define-inline
  (syntax-rules ()
    [(_ (name parameter ...) body ...)
     (define-syntax name
       (syntax-rules () [(_ . arguments) ((lambda (parameter ...) body ...) . arguments)]))]))

(define (tabulate size entry)
  (do ([table (make-fxvector size)] [index 0 (fx+ index 1)]) ((fx= index size) table)
    (put! table index (entry index))))

(define (build-vector size entry) (vector-map entry (list->vector (iota size))))

(define (bit index) (fxsll 1 index))
(define (any? bits mask) (not (fxzero? (fxand bits mask))))
(define (within most value) (fxmax (fx- most) (fxmin most value)))

;; All ones for a negative number, and otherwise 0. It replaces a branch that the processor could not predict.
(define (sign-bits value) (fxsra value 60))
(define-syntax largest
  (syntax-rules ()
    [(_ only) only]
    [(_ first second rest ...)
     (largest rest ... (let* ([a first] [excess (fx- a second)]) (fx- a (fxand excess (sign-bits excess)))))]))

;; The place of the lowest 1 among 24 bits. Chez's own fxfirst-bit-set is slower.
(define lowest-bits (tabulate 4096 fxfirst-bit-set))
(define-inline (lowest-bit bits)
  (let ([skipped (fxand 12 (sign-bits (fx- (fxand bits 4095) 1)))])
    (fx+ skipped (ref lowest-bits (fxand (fxsra bits skipped) 4095)))))
