version: "2"
linters:
  enable: [bodyclose, errorlint, gocritic, nilerr, revive, rowserrcheck, unconvert, unparam]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: unused-parameter
        - name: context-as-argument
