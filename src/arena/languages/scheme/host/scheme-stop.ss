;;; How the host learns that getmove's time is up.
;;;
;;; Where there are signals, the referee sends SIGINT and then its next request. Elsewhere it creates a file, whose
;;; name is `stop-prefix` followed by the question's id, and the host looks for that file from Chez's timer.

;; A tick is about one procedure call.
(define ticks-between-polls 50000)
(define stop-file #f)

(define (time-is-up?)
  (if stop-prefix (file-exists? stop-file) (request-waiting?)))

(define (poll)
  (when interruptible?
    (when (time-is-up?) (leave 'interrupted #f))
    ;; An entrant that has its own timer handler also decides when the timer goes off.
    (when (eq? (timer-interrupt-handler) poll) (set-timer ticks-between-polls))))

;; Call inside `guarded`, just before getmove. The time may have run out already.
(define (allow-interrupt! id)
  (set! interruptible? #t)
  (cond [stop-prefix
         (set! stop-file (string-append stop-prefix (number->string id)))
         (poll)]
        [(time-is-up?) (leave 'interrupted #f)]))

;; An engine takes the timer over. So the entrant's engines burn their fuel in slices, with a poll after each.
(define engine-blocked? #f)

(define (polling-engine engine)
  (lambda (ticks complete expire)
    (let ([slice (min ticks ticks-between-polls)])
      (set! engine-blocked? #f)
      (engine slice
              (lambda (unused . results)
                (poll)
                (apply complete (+ unused (- ticks slice)) results))
              (lambda (rest)
                (poll)
                (if (or engine-blocked? (= slice ticks))
                    (expire (polling-engine rest))
                    ((polling-engine rest) (- ticks slice) complete expire)))))))

(define (prepare-polling!)
  (timer-interrupt-handler poll)
  (define-top-level-value 'make-engine (lambda (thunk) (polling-engine (make-engine thunk))) top-level)
  (define-top-level-value 'engine-block (lambda () (set! engine-blocked? #t) (engine-block)) top-level))
