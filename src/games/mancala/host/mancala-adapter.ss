;;; A Scheme entrant returns a move such as (c l).

(define example-move "(a l)")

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
