version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Output goes through a buffer whose Flush is checked, or to standard error.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    misspell:
      ignore-rules: [mision] # a typo that a test feeds in
  exclusions:
    rules:
      # A deferred Close is on something that was only read; writers check theirs.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)$'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
