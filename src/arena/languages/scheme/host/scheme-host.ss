;;; The process of a Scheme entrant: scheme --script scheme-host.ss ADAPTER PATH NAME [STOP-PREFIX]
;;;
;;; The host is one expression, so it defines no global, and no redefinition by the entrant reaches it.
;;; It is interpreted because that starts sooner. The entrant is compiled, unless this is Petite.

(source-directories (list (path-parent (car (command-line))) "."))

(interpret
  `(let ()
     (import (chezscheme))
     (define path (cadr (command-line-arguments)))
     (define name (caddr (command-line-arguments)))
     (define stop-prefix (let ([rest (cdddr (command-line-arguments))]) (and (pair? rest) (car rest))))
     (include "scheme-wire.ss")
     (include "scheme-errors.ss")
     (include "scheme-guard.ss")
     (include "scheme-context.ss")
     ;; The game's adapter defines requires-player-names?, has-naming-rule?, parse-position!, move->text and example-move.
     (include ,(car (command-line-arguments)))
     (include "scheme-naming.ss")
     (include "scheme-load.ss")
     (include "scheme-stop.ss")

     (define (reply-move question id move)
       (let ([text (move->text move)])
         (if text
             (reply "move" (string-append (number->string id) " " text))
             (reply "illegal" (format "~a returned ~a, not a move such as ~a" question (show move) (example-move))))))

     ;; The entrant's own name for that player, if it has one.
     (define (player-value player)
       (let ([value (global (if (= player 0) first-player-name second-player-name))])
         (if (eq? value unbound) player value)))

     (define (answer question-word id-word player seconds . position)
       (define question (string->symbol question-word))
       (define id (string->number id-word))
       (define board (parse-position! position))
       (define (ask)
         (when (eq? question 'getmove) (allow-interrupt! id))
         ((global (if (eq? question 'getmove) getmove-name getfinalmove-name))
          board
          (player-value (string->number player))))
       (start-clock! (string->number seconds))
       (let-values ([(outcome value) (guarded ask)])
         (case outcome
           [(returned) (reply-move question id value)]
           [(failed)
            ;; Once time is up, an error is the interrupt's doing: Chez's engines can fail on one as they switch.
            (unless (and (eq? question 'getmove) (time-is-up?))
              (reply "error" (format "~a: ~a" question value)))]
           [(exited) (reply "error" (format "~a called exit" question))])))

     (apply start-game! (cdr (read-request)))
     (when stop-prefix (prepare-polling!))
     (reply "loading" "")
     (let ([failure (load-entrant)])
       (if failure
           (reply "error" failure)
           (reply "ready" (if (procedure? (global getfinalmove-name)) "clock final" "clock")))
       (do ([request (read-request) (read-request)]) (#f)
         (when (string=? (car request) "getfinalmove") (reply "stopped" ""))
         (cond [(string=? (car request) "clock") (set! context-game-seconds-left (string->number (cadr request)))]
               ;; Where a naming forfeit has hidden the failure, `abax check` learns of it by asking for a move.
               [failure (reply "error" failure)]
               [else (apply answer request)])))))
