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
        text:
          files: ["**/internal/text/**", "!$test"]
          list-mode: lax
          allow: [github.com/docket/docket/internal/text]
          deny: [{pkg: github.com/docket/docket}]
        affidavit:
          files: ["**/pkg/affidavit/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/go-json-experiment/json, github.com/docket/docket/internal/text]
          deny: [{pkg: net}, {pkg: os}, {pkg: database}]
        values:
          files: ["**/internal/value/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/docket/docket/internal/text
            - github.com/docket/docket/internal/value
            - github.com/docket/docket/pkg/affidavit
          deny: [{pkg: github.com/docket/docket}]
        plain-types:
          files: ["**/pkg/api/*.go", "**/pkg/evidence/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/go-json-experiment/json
            - github.com/docket/docket/internal/text/wire
            - github.com/docket/docket/internal/value/pointer
            - github.com/docket/docket/pkg/affidavit
            - github.com/docket/docket/pkg/evidence
          deny: [{pkg: net}, {pkg: os}, {pkg: database}]
        client:
          files: ["**/pkg/client/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/docket/docket/internal/text
            - github.com/docket/docket/pkg/affidavit
            - github.com/docket/docket/pkg/api
            - github.com/docket/docket/pkg/evidence
          deny: [{pkg: github.com/docket/docket, desc: "an agent links no gate, tracer or schema library"}]
        gate:
          files: ["**/pkg/docket/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/google/uuid
            - golang.org/x/sync
            - github.com/docket/docket/internal/text
            - github.com/docket/docket/internal/value
            - github.com/docket/docket/pkg/affidavit
            - github.com/docket/docket/pkg/api
            - github.com/docket/docket/pkg/evidence
            - github.com/docket/docket/pkg/trace
          deny: [{pkg: net}, {pkg: os}, {pkg: database}]
        tracer:
          files: ["**/pkg/trace/**", "!**/fromcldr/*", "!$test"]
          list-mode: lax
          deny: [{pkg: net/http}, {pkg: os}, {pkg: database}, {pkg: math/rand}, {pkg: github.com/docket/docket/pkg/docket}, {pkg: github.com/docket/docket/pkg/api}]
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
