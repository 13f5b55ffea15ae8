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
      (case-lambda [() (path-last path)] [(file line column) (line-text file line)]))))

;; The file that a form such as (load "helpers.ss") names, or #f.
(define (file-named-by form)
  (and (headed-by? form '(load include)) (null? (cddr form)) (string? (cadr form)) (cadr form)))

;; The path of a file that the entrant names, or #f. It is looked for where Chez's own load looks.
(define (find-file file)
  (find file-regular?
        (if (path-absolute? file)
            (list file)
            (map (lambda (folder) (format "~a/~a" folder file)) (source-directories)))))

(define (missing-file-message file)
  (format "~a was not found. Put it and ~a together in a folder ~a/, and hand in that folder"
          file (path-last path) (path-root (path-last path))))

;; A likelier reason for a form's failure than Chez's message gives, or #f.
(define (advice-for form)
  (let ([advice #f])
    (walk (lambda (part)
            (let ([file (file-named-by part)])
              (cond [(and file (not (find-file file))) (set! advice (missing-file-message file))]
                    [(and (headed-by? part '(define-macro defmacro)) (not (macro? (car part))))
                     (set! advice (format "Chez Scheme has no ~a; use define-syntax with syntax-rules" (car part)))])))
          form)
    advice))

;; The Chez of 2003 let a program assign a standard variable without defining it first.
(define (allow-assignment! symbol)
  (when (and (standard? symbol) (top-level-bound? symbol top-level))
    (define-top-level-value symbol (top-level-value symbol top-level) top-level)))

;; Returns the symbols of the program's text, or #f if it cannot be read to its end.
(define (scan-program)
  (let ([symbols '()] [scanned '()])
    (define (scan-file file)
      (when (and file (not (member file scanned)))
        (set! scanned (cons file scanned))
        (load file (lambda (form) (scan (datum-of form))))))
    (define (scan form)
      (when (file-named-by form) (scan-file (find-file (file-named-by form))))
      (when (equal? form '(exit)) (leave 'returned #f))
      (scan-text! form)
      (walk (lambda (part)
              (when (symbol? part) (set! symbols (cons part symbols)))
              (when (and (pair? part) (eq? (car part) 'set!) (pair? (cdr part))) (allow-assignment! (cadr part))))
            form))
    (let-values ([(outcome _) (guarded (lambda () (scan-file path)))])
      (and (eq? outcome 'returned) symbols))))

;; The innermost top-level form that is being evaluated.
(define current-form #f)

(define (run-form form)
  (let* ([outer current-form] [datum (datum-of form)] [file (file-named-by datum)])
    (set! current-form form)
    ;; At the top level an include does what a load does, and as a load its forms are judged one by one.
    (if (and file (eq? (car datum) 'include))
        (load file run-form)
        (judging datum (lambda () (eval form top-level))))
    (set! current-form outer)))

;; The entrant's load, which holds its other files to the naming rule too.
(define load-helper
  (case-lambda
    [(file) (load-helper file run-form)]
    [(file evaluate)
     (when (and (string? file) (not (find-file file))) (errorf 'load "~a" (missing-file-message file)))
     (load file evaluate)]))

;; Returns why it failed, or #f.
(define (run-program)
  (let-values ([(outcome value) (guarded (lambda () (load path run-form)))])
    (when (eq? outcome 'exited)
      (reply "warning" (format "~a: exit was called, so loading ended there" (place-of current-form))))
    (and (eq? outcome 'failed)
         (format "~a: ~a" (place-of current-form) (or (advice-for (datum-of current-form)) value)))))

(define (missing-globals symbols)
  (map (lambda (text) (format "~a is not defined" text))
       (remp (lambda (text) (spelled text symbols))
             (cons getmove-name (if requires-player-names? (list first-player-name second-player-name) '())))))

(define (misdefined-globals)
  (map (lambda (text) (format "~a is not a function" text))
       (filter (lambda (text) (and (assq text globals) (not (procedure? (global text))))) (list getmove-name))))

;; Returns everything that stops the entrant from playing, as one message, or #f.
(define (load-entrant)
  (case-sensitive #f)
  ;; At this level, a function in which car or vector-ref fails stays on the stack, unless that was its tail call.
  (debug-level 2)
  (source-directories (list (path-parent path) "."))
  (define-top-level-value 'load load-helper top-level)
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
