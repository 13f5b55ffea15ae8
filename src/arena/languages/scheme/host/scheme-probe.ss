;;; Shows which Scheme this is.
(display (scheme-version))
