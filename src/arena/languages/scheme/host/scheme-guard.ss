;;; Runs the entrant's code so that control comes back, however that code ends.

(define interruptible? #f)
;; Always the latest call's, because an entrant may re-enter a continuation from an earlier move.
(define return #f)

(define (leave outcome value)
  (set! interruptible? #f)
  (return outcome value))

(define (on-interrupt)
  (when interruptible? (leave 'interrupted #f)))

(define (on-raise raised)
  (if (and (warning? raised) (not (serious-condition? raised)))
      (reply "warning" (describe raised))
      (leave 'failed (string-append (describe raised) (place-raised)))))

(define (on-exit . _) (leave 'exited #f))

;; An interrupt just as an engine starts or stops leaves Chez believing that it still runs, and so refusing the
;; next one. engine-return ends it. It would also jump back into the entrant, so the dynamic-wind escapes first.
(define (end-stranded-engine!)
  (call/cc
    (lambda (k)
      (dynamic-wind void (lambda () (with-exception-handler k engine-return)) (lambda () (k #f))))))

;; Returns `returned` and the value, `failed` and a message, `exited` or `interrupted`.
(define (guarded thunk)
  (let-values ([(outcome value)
                (call/cc
                  (lambda (k)
                    (set! return k)
                    (keyboard-interrupt-handler on-interrupt)
                    (for-each (lambda (handler) (handler on-exit)) (list exit-handler abort-handler reset-handler))
                    (let ([value (with-exception-handler on-raise (lambda () (let ([value (thunk)]) value)))])
                      (leave 'returned value))))])
    ;; An alarm or a handler of the entrant's must not go off in the host.
    (set-timer 0)
    (unless (eq? outcome 'returned) (end-stranded-engine!))
    (keyboard-interrupt-handler on-interrupt)
    (values outcome value)))

(module ()
  (keyboard-interrupt-handler on-interrupt)
  ;; An entrant that reads finds the end of its input, not the referee's requests.
  (console-input-port (open-input-string ""))
  (current-input-port (console-input-port)))
