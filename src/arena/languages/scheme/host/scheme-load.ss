;;; Loads the entrant, and finds the globals that it must define.

(define getmove-name (string-append name "-getmove"))
(define getfinalmove-name (string-append name "-getfinalmove"))
(define first-player-name (string-append "*" name "-firstPlayer*"))
(define second-player-name (string-append "*" name "-secondPlayer*"))

;; Each of those names that the entrant has defined, with its symbol.
(define globals '())

(define (global text)
  (let ([entry (assq text globals)])
    (if entry (value-of (cdr entry)) unbound)))

(define (spelled text symbols)
  (find (lambda (symbol)
          (and (starts-with? symbol text)
               (= (string-length (string-foldcase (symbol->string symbol))) (string-length (string-foldcase text)))))
        symbols))

(define (datum-of form) (if (annotation? form) (annotation-stripped form) form))

(define (place-of form)
  (let ([source (and (annotation? form) (annotation-source form))])
    (call-with-values
      (lambda () (if source (locate-source (source-object-sfd source) (source-object-bfp source)) (values)))
      (case-lambda [() ""] [(file line column) (format ", line ~a" (number->string line))]))))

;; The Chez of 2003 let a program assign a standard variable without defining it first.
(define (allow-assignment! symbol)
  (when (and (standard? symbol) (top-level-bound? symbol top-level))
    (define-top-level-value symbol (top-level-value symbol top-level) top-level)))

;; Returns the symbols of the program's text, or #f if it cannot be read to its end.
(define (scan-program)
  (let ([symbols '()])
    (define (scan form)
      (when (equal? form '(exit)) (leave 'returned #f))
      (scan-text! form)
      (walk (lambda (part)
              (when (symbol? part) (set! symbols (cons part symbols)))
              (when (and (pair? part) (eq? (car part) 'set!) (pair? (cdr part))) (allow-assignment! (cadr part))))
            form))
    (let-values ([(outcome _) (guarded (lambda () (load path (lambda (form) (scan (datum-of form))))))])
      (and (eq? outcome 'returned) symbols))))

;; Returns why it failed, or #f.
(define (run-program)
  (let ([current #f])
    (define (run form)
      (set! current form)
      (judging (datum-of form) (lambda () (eval form top-level)))
      (set! current #f))
    (let-values ([(outcome value) (guarded (lambda () (load path run)))])
      (when (eq? outcome 'exited)
        (reply "warning" (format "~a~a: exit was called, so loading ended there" (path-last path) (place-of current))))
      (and (eq? outcome 'failed) (format "~a~a: ~a" (path-last path) (place-of current) value)))))

(define (missing-globals symbols)
  (map (lambda (text) (format "~a is not defined" text))
       (remp (lambda (text) (spelled text symbols)) (list getmove-name first-player-name second-player-name))))

(define (misdefined-globals)
  (map (lambda (text) (format "~a is not a function" text))
       (filter (lambda (text) (and (assq text globals) (not (procedure? (global text))))) (list getmove-name))))

;; Returns everything that stops the entrant from playing, as one message, or #f.
(define (load-entrant)
  (case-sensitive #f)
  (watch-records!)
  (let* ([written (scan-program)]
         [failure (run-program)]
         [symbols (entrant-symbols)]
         [defined (remp (lambda (symbol) (eq? unbound (value-of symbol))) symbols)])
    (judge-environment! symbols)
    (set! globals
      (filter cdr (map (lambda (text) (cons text (spelled text defined)))
                       (list getmove-name getfinalmove-name first-player-name second-player-name))))
    (let ([faults (if failure
                      (cons failure (if written (missing-globals written) '()))
                      (append (missing-globals defined) (misdefined-globals)))])
      (and (pair? faults) (format "~{~a~^; ~}" faults)))))
