;;; Describes what an entrant has raised, and where.

(define max-frames-searched 100)

(define (line-text file line)
  (format "~a, line ~a" (path-last file) (number->string line)))

;; Chez's `error` once took a format string, and many books still use it so.
(define (with-irritants-formatted raised)
  (if (and (message-condition? raised)
           (irritants-condition? raised)
           (pair? (condition-irritants raised))
           (guard (_ [#t #f])
             (briefly (lambda (port) (apply fprintf port (condition-message raised) (condition-irritants raised))))))
      (condition (make-format-condition) raised)
      raised))

;; Chez names a file by the path of the referee's copy, which the student has never seen.
(define (without-program-folder text)
  (let* ([folder (format "~a/" (path-parent path))] [width (string-length folder)] [end (string-length text)])
    (let loop ([start 0] [kept '()])
      (cond [(= start end) (list->string (reverse kept))]
            [(string=? folder (substring text start (min end (+ start width)))) (loop (+ start width) kept)]
            [else (loop (+ start 1) (cons (string-ref text start) kept))]))))

(define (describe raised)
  (if (condition? raised)
      (without-program-folder
        (shorten (briefly (lambda (port) (display-condition (with-irritants-formatted raised) port))) max-reply-length))
      (format "it raised ~a" (show raised))))

;; Only the entrant's frames have a source, since the host is interpreted. Under Petite none has.
(define (frame-place frame)
  (call-with-values
    (lambda () (frame 'source-path))
    (case-lambda
      [(file line column)
       (let ([function ((frame 'code) 'name)])
         (format " (in a call from ~@[~a, ~]~a)" function (line-text file line)))]
      [_ #f])))

(define (contains? text part)
  (let ([width (string-length part)])
    (exists (lambda (start) (string=? part (substring text start (+ start width))))
            (iota (max 0 (+ 1 (- (string-length text) width)))))))

(define (course-frame? frame)
  (let-values ([(file line column) (frame 'source-path)])
    (contains? (or (getenv "ABAX_COURSE_FILES") "") (format ":~a:" (path-last file)))))

;; A student's line comes before a course's, even where it only called the code that failed.
;; The innermost call of the entrant's that is still on the stack. A function that failed in a tail call has left it.
(define (place-raised)
  (call/cc
    (lambda (k)
      (let loop ([frame (inspect/object k)] [left max-frames-searched] [fallback #f])
        (cond [(or (zero? left) (not (eq? (frame 'type) 'continuation)) (zero? (frame 'depth))) (or fallback "")]
              [(and (frame-place frame) (not (course-frame? frame))) (frame-place frame)]
              [else (loop (frame 'link) (- left 1) (or fallback (frame-place frame)))])))))
