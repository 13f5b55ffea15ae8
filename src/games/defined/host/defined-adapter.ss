;;; A Scheme entrant of a defined game gets the board as nested lists, and returns one of (abax-legal-moves).

(define requires-player-names? #f)
(define has-naming-rule? #f)

(define position-scores '())
(define position-legal-moves '())
(define position-moves '())
(define position-json "")

(define position-defined
  (begin
    (define-for-entrant 'abax-scores (lambda () (list-copy position-scores)))
    (define-for-entrant 'abax-legal-moves (lambda () (list-copy position-legal-moves)))
    (define-for-entrant 'abax-moves (lambda () (list-copy position-moves)))
    (define-for-entrant 'abax-board-json (lambda () position-json))))

;; Returns the list that follows a count, and the words after it.
(define (take-counted words)
  (let ([count (string->number (car words))])
    (values (list-head (cdr words) count) (list-tail (cdr words) count))))

;; Returns the board.
(define (parse-position! words)
  (let*-values ([(legal-moves after-legal-moves) (take-counted (cddr words))]
                [(moves after-moves) (take-counted after-legal-moves)])
    (set! position-scores (map string->number (list-head words 2)))
    (set! position-legal-moves legal-moves)
    (set! position-moves moves)
    (set! position-json (car after-moves))
    (json->lists position-json)))

(define (example-move) (format "~s" (car position-legal-moves)))

;; Returns #f if the value does not have the form of a move.
(define (move->text move)
  (cond [(string? move) move]
        [(symbol? move) (symbol->string move)]
        [(fixnum? move) (number->string move)]
        [else #f]))
