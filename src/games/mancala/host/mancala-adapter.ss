;;; A Scheme entrant returns a move such as (c l).

(define requires-player-names? #t)
(define has-naming-rule? #t)

(define position-quiet-moves 0)
(define position-defined (define-for-entrant 'abax-quiet-moves (lambda () position-quiet-moves)))

;; Returns the board.
(define (parse-position! words)
  (set! position-quiet-moves (string->number (car words)))
  (read (open-input-string (format "~{~a ~}" (cdr words)))))

(define (example-move) "(a l)")

(define (letter? part)
  (and (symbol? part)
       (let ([text (symbol->string part)])
         (and (= (string-length text) 1) (char<=? #\a (char-downcase (string-ref text 0)) #\z)))))

;; Returns #f if the value does not have the form of a move.
(define (move->text move)
  (and (list? move)
       (= (length move) 2)
       (for-all letter? move)
       (apply string-append (map symbol->string move))))
