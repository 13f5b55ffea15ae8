;;; The protocol's lines, on ports of the host's own, since the entrant may redirect or close the usual ones.

(define requests (standard-input-port (buffer-mode block)))
(define replies (standard-output-port (buffer-mode none)))
(define printed (console-output-port))
(define end-process (exit-handler))
(define max-reply-length 2000)

(define (request-waiting?) (input-port-ready? requests))

;; The words of the next line, as strings.
(define (read-request)
  (let loop ([characters '()] [words '()])
    (define (with-word) (cons (list->string (reverse characters)) words))
    (let ([byte (get-u8 requests)])
      (cond [(eof-object? byte) (end-process 0)]
            [(= byte 10) (reverse (with-word))]
            [(= byte 32) (loop '() (with-word))]
            [else (loop (cons (integer->char byte) characters) words)]))))

(define (reply word text)
  (unless (port-closed? printed) (flush-output-port printed))
  (let ([line (list->string (substv #\space #\newline (string->list (shorten text max-reply-length))))])
    (put-bytevector replies (string->utf8 (string-append "@abax " word " " line "\n")))
    (flush-output-port replies)))

(define (shorten text limit)
  (if (> (string-length text) limit) (substring text 0 limit) text))

;; An entrant's value may be huge or circular.
(define (briefly print)
  (parameterize ([print-length 20] [print-level 5] [print-radix 10])
    (call-with-string-output-port print)))

(define (show value)
  (shorten (briefly (lambda (port) (write value port))) 200))
