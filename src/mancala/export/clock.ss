;;; The clock: this process's CPU time, in microseconds.

(define (now)
  (let ([time (current-time 'time-process)])
    (+ (* (time-second time) 1000000) (quotient (time-nanosecond time) 1000))))

(define-register deadline 0)
(define-register last-reading 0)
(define-register stride 1)
(define-register countdown 1)
(define give-up #f)

;; Counts a move. The stride adapts so that the clock is read every 250 microseconds or so, compiled or interpreted.
(define (tick!)
  (set! countdown (fx- countdown 1))
  (when (fx<= countdown 0)
    (let ([reading (now)])
      (set! stride (if (fx< (fx- reading last-reading) 250) (fx+ stride 1 (fxsra stride 2)) (fxsra stride 1)))
      (set! countdown stride)
      (set! last-reading reading)
      (when (fx>= reading deadline) (give-up)))))

;; Runs `work` until it returns or the clock reaches `end`.
(define (until end work)
  (call/cc (lambda (return)
             (set! give-up (lambda () (return #f)))
             (set! deadline end)
             (work))))
