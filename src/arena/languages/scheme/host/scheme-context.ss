;;; What an entrant may ask about its game. These are defined before the naming rule lists the standard names.

(define context-rules '())
(define context-seconds #f)
(define context-game-seconds-left +inf.0)
(define context-deadline 0.0)

(define charged-clock (if (equal? (getenv "ABAX_CLOCK") "wall") 'time-monotonic 'time-process))

(define (charged-seconds)
  (let ([now (current-time charged-clock)])
    (+ (time-second now) (/ (time-nanosecond now) 1e9))))

(define (start-clock! seconds)
  (set! context-seconds seconds)
  (set! context-deadline (+ (charged-seconds) seconds)))

;; The entrant's symbols are folded, so quietLimit and quiet-limit are both quietlimit.
(define (rule-key text)
  (list->string (remv #\- (string->list (string-foldcase text)))))

;; Returns #f unless the JSON is only numbers and arrays.
(define (json->lists json)
  (let ([characters (string->list json)] [allowed (string->list "0123456789+-.e[],")])
    (and (for-all (lambda (character) (memv character allowed)) characters)
         (read (open-input-string (list->string (substv #\space #\, characters)))))))

;; `text` is such as quietLimit=100.
(define (parse-setting text)
  (let* ([after (length (memv #\= (string->list text)))]
         [split (- (string-length text) after)]
         [value (substring text (+ split 1) (string-length text))])
    (cons (rule-key (substring text 0 split))
          (cond [(string=? value "true") #t]
                [(string=? value "false") #f]
                [(char=? (string-ref value 0) #\[) (json->lists value)]
                [else (or (string->number value) (string->symbol (string-foldcase value)))]))))

(define (start-game! version seed seconds . settings)
  (random-seed (string->number seed))
  (set! context-seconds (string->number seconds))
  (set! context-rules (map parse-setting settings)))

(define (rule-value rule)
  (let ([entry (and (symbol? rule) (assoc (rule-key (symbol->string rule)) context-rules))])
    (if entry (cdr entry) (errorf 'abax-rule "there is no rule ~s" rule))))

(define (define-for-entrant symbol value)
  (define-top-level-value symbol value (interaction-environment)))

;; This is a definition so that it runs in order: a module's expressions would run after every definition of the host.
(define context-defined
  (begin
    (define-for-entrant 'abax-seconds (lambda () context-seconds))
    (define-for-entrant 'abax-seconds-left (lambda () (max 0.0 (- context-deadline (charged-seconds)))))
    (define-for-entrant 'abax-game-seconds-left (lambda () context-game-seconds-left))
    (define-for-entrant 'abax-rule rule-value)))
