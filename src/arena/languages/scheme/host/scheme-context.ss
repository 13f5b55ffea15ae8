;;; What an entrant may ask about its game. These are defined before the naming rule lists the standard names.

(define context-rules '())
(define context-seconds #f)
(define context-quiet-moves 0)

;; The entrant's symbols are folded, so quietLimit and quiet-limit are both quietlimit.
(define (rule-key text)
  (list->string (remv #\- (string->list (string-foldcase text)))))

;; `setting` is a symbol such as quietLimit=100.
(define (parse-setting setting)
  (let* ([text (symbol->string setting)]
         [after (length (memv #\= (string->list text)))]
         [split (- (string-length text) after)]
         [value (substring text (+ split 1) (string-length text))])
    (cons (rule-key (substring text 0 split))
          (cond [(string=? value "true") #t]
                [(string=? value "false") #f]
                [else (or (string->number value) (string->symbol value))]))))

(define (start-game! version seed seconds . settings)
  (random-seed seed)
  (set! context-seconds seconds)
  (set! context-rules (map parse-setting settings)))

(define (rule-value rule)
  (let ([entry (and (symbol? rule) (assoc (rule-key (symbol->string rule)) context-rules))])
    (if entry (cdr entry) (errorf 'abax-rule "there is no rule ~s" rule))))

;; This is a definition so that it runs in order: a module's expressions would run after every definition of the host.
(define context-defined
  (begin
    (define-top-level-value 'abax-seconds (lambda () context-seconds) (interaction-environment))
    (define-top-level-value 'abax-quiet-moves (lambda () context-quiet-moves) (interaction-environment))
    (define-top-level-value 'abax-rule rule-value (interaction-environment))))
