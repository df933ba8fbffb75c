version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [cancelled]
    gocritic:
      disabled-checks: [appendAssign]
    depguard:
      # Imports point inward.
      rules:
        affidavit:
          files: ["**/pkg/affidavit/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/go-json-experiment/json, github.com/docket/docket/internal/text/wire]
          deny: [{pkg: net}, {pkg: os}, {pkg: database}]
        gate:
          files: ["**/pkg/docket/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/google/uuid
            - golang.org/x/sync
            - github.com/docket/docket/internal/text
            - github.com/docket/docket/pkg/affidavit
            - github.com/docket/docket/pkg/trace
          deny: [{pkg: net}, {pkg: os}, {pkg: database}]
        tracer:
          files: ["**/pkg/trace/**", "!**/fromcldr/*", "!$test"]
          list-mode: lax
          deny: [{pkg: net/http}, {pkg: os}, {pkg: database}, {pkg: math/rand}, {pkg: github.com/docket/docket/pkg/docket}]
        libraries:
          files: ["**/pkg/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/docket/docket/internal/service}
            - {pkg: github.com/docket/docket/internal/service/httpapi}
            - {pkg: github.com/docket/docket/internal/host}
            - {pkg: github.com/docket/docket/internal/cli}
            - {pkg: github.com/docket/docket/infra}
        lambdas:
          files: ["**/functions/**", "**/internal/host/lambdahost/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/docket/docket/internal/auth/devtoken, desc: a deployed function never accepts a development token}
            - {pkg: github.com/docket/docket/pkg/docket/sqlstore, desc: a Lambda links only what it uses}
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/docket/docket]

run:
  allow-parallel-runners: true
