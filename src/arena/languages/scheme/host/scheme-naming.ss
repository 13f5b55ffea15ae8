;;; Mancala's naming rule. The text is scanned for plain definitions, which finds them even if loading fails;
;;; the environment is watched while loading, which finds them however they were made.

(define top-level (interaction-environment))
(define judged (make-eq-hashtable))
(define record-forms '())
(define record-keywords '(define-record define-record-type define-structure))

;; An accent saved in an encoding other than UTF-8 has become U+FFFD.
(define (same-letter? written wanted)
  (or (char=? written wanted) (and (char=? written #\xFFFD) (char>? wanted #\delete))))

(define (starts-with? symbol prefix)
  (let ([text (string-foldcase (symbol->string symbol))] [prefix (string-foldcase prefix)])
    (and (>= (string-length text) (string-length prefix))
         (for-all same-letter? (string->list (substring text 0 (string-length prefix))) (string->list prefix)))))

;; Under a course's adapter, the student has chosen no name to start with.
(define keeps-naming-rule? (and has-naming-rule? (not (getenv "ABAX_COURSE_FILES"))))

(define (well-named? symbol) (or (not keeps-naming-rule?) (starts-with? symbol (string-append name "-"))))

(define (headed-by? form keywords)
  (and (list? form) (>= (length form) 2) (memq (car form) keywords)))

(define (innermost-head target) (if (pair? target) (innermost-head (car target)) target))

(define (walk visit form)
  (let ([seen (make-eq-hashtable)])
    (let loop ([form form])
      (unless (eq-hashtable-ref seen form #f)
        (eq-hashtable-set! seen form #t)
        (visit form)
        (when (pair? form) (loop (car form)) (loop (cdr form)))))))

(define (report! symbol kind)
  (unless (or (well-named? symbol) (eq-hashtable-ref judged symbol #f))
    (eq-hashtable-set! judged symbol #t)
    (reply "naming" (format "the ~a ~a does not start with ~a-" kind (symbol->string symbol) name))))

(define (scan-text! form)
  (cond [(headed-by? form '(begin)) (for-each scan-text! (cdr form))]
        [(not (and (headed-by? form '(define trace-define define-syntax trace-define-syntax))
                   (symbol? (innermost-head (cadr form)))))]
        [(memq (car form) '(define-syntax trace-define-syntax)) (report! (innermost-head (cadr form)) "macro")]
        [(or (pair? (cadr form))
             (and (pair? (cddr form)) (headed-by? (caddr form) '(lambda case-lambda trace-lambda))))
         (report! (innermost-head (cadr form)) "function")]))

(define unbound (list 'unbound))
(define (value-of symbol)
  (if (top-level-bound? symbol top-level) (top-level-value symbol top-level) unbound))

(define (function? value) (and (procedure? value) (not (#%$continuation? value))))

;; Records and modules have keywords too, but only a macro's binding holds a transformer.
(define (macro? symbol)
  (and (not (top-level-bound? symbol top-level))
       (top-level-syntax? symbol top-level)
       (procedure? (top-level-syntax symbol top-level))))

(define (note-record! form) (set! record-forms (cons form record-forms)))

;; Wraps the record keywords, so that we also notice records that the entrant's own macros define.
(define (watch-records!)
  (for-each
    (lambda (keyword)
      (let ([original (datum->syntax #'here keyword)])
        (define-top-level-syntax keyword
          (lambda (form)
            (note-record! (syntax->datum form))
            (syntax-case form () [(_ . rest) #`(#,original . rest)]))
          top-level)))
    record-keywords))

;; Which of `symbols` a record definition binds, found by repeating it in a scope of its own.
(define (generated-by form symbols)
  (let ([probe `(let ,(map (lambda (symbol) `(,symbol #f)) symbols) (let () ,form (#%list ,@symbols)))]
        [forms record-forms])
    (let ([bound (guard (_ [#t (map not symbols)]) (interpret probe top-level))])
      (set! record-forms forms)
      (filter values (map (lambda (symbol value) (and value symbol)) symbols bound)))))

(define (judge! symbols)
  (let* ([suspects (remp (lambda (symbol) (or (eq-hashtable-ref judged symbol #f) (well-named? symbol))) symbols)]
         [functions (filter (lambda (symbol) (function? (value-of symbol))) suspects)])
    (unless (null? functions)
      (for-each
        (lambda (form)
          (for-each (lambda (symbol) (eq-hashtable-set! judged symbol #t)) (generated-by form functions)))
        record-forms))
    (for-each (lambda (symbol) (report! symbol "function")) functions)
    (for-each (lambda (symbol) (when (and (not (standard? symbol)) (macro? symbol)) (report! symbol "macro")))
              suspects)))

(define standard?
  (let ([table (make-eq-hashtable)])
    (for-each (lambda (symbol) (eq-hashtable-set! table symbol #t)) (environment-symbols top-level))
    (lambda (symbol) (eq-hashtable-ref table symbol #f))))

;; Evaluates a top-level form, and judges the names in it that it has defined.
(define (judging form evaluate)
  (let ([symbols '()])
    (walk (lambda (part)
            (cond [(symbol? part) (set! symbols (cons part symbols))]
                  [(and (pair? part) (memq (car part) record-keywords)) (note-record! part)]))
          form)
    (let ([before (map value-of symbols)])
      (evaluate)
      (unless (headed-by? form '(import trace))
        (judge! (fold-left (lambda (changed symbol old)
                             (if (and (eq? old (value-of symbol)) (not (eq? old unbound))) changed (cons symbol changed)))
                           '() symbols before))))))

(define (entrant-symbols)
  (sort (lambda (a b) (string<? (symbol->string a) (symbol->string b)))
        (remp (lambda (symbol) (or (standard? symbol) (gensym? symbol))) (environment-symbols top-level))))

;; Catches the names that were computed, and so stand in no form.
(define (judge-environment! symbols)
  (judge! symbols)
  (for-each
    (lambda (symbol)
      (unless (or (eq? unbound (value-of symbol))
                  (eq-hashtable-ref judged symbol #f)
                  (well-named? symbol)
                  (starts-with? symbol (string-append "*" name "-")))
        (reply "warning" (format "the variable ~a does not start with ~a-" (symbol->string symbol) name))))
    symbols))
