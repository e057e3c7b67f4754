version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    misspell:
      locale: ""
    errcheck:
      # A command that cannot write to its terminal has nowhere to say so.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      # float64(a*b) is not a needless conversion: it forbids fused multiply-add.
      - linters: [unconvert]
        source: 'float(32|64)\('
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
