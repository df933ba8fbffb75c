# Tools that the tests need are installed here, once.
export DOCKET_TEST_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/docket
export AWS_EC2_METADATA_DISABLED := true

.PHONY: demo check test tools lint bench soak screenshot

demo: ## Play one review end to end. Needs only Go.
	go run ./cmd/docket demo

check: ## Run the cached tests that need only Go, on memory and SQLite.
	DOCKET_TEST_TOOLS= go test ./internal/... ./pkg/... ./examples/accounts-payable ./examples/leave-request ./examples/support-desk

test: tools ## Run every test, against real stores, sockets and a browser.
	scripts/test

tools: ## Install what the tests need.
	@for installer in scripts/tools/*; do $$installer || exit; done

lint: ## Run the linter and the type checkers.
	scripts/lint

bench: tools ## Measure speed, memory and cost. See docs/performance.md.
	go test -p 1 ./bench ./pkg/trace -run '^$$' -bench . -timeout 1h
	go test ./web -run '^$$' -bench . -benchtime 10x

soak: tools ## Run the long forms of the fault tests, and the fuzzers.
	scripts/soak

screenshot: tools ## Redraw docs/card.png.
	web/screenshot

include $(wildcard */*.mk)
