# Tools that the tests need are installed here, once.
export DOCKET_TEST_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/docket
export AWS_EC2_METADATA_DISABLED := true

.PHONY: demo test tools lint

demo: ## Play one review end to end. Needs only Go.
	go run ./cmd/docket demo

test: tools ## Run every test, against real stores, sockets and a browser.
	scripts/test

tools: ## Install what the tests need.
	@for installer in scripts/tools/*; do $$installer || exit; done

lint: ## Run the linter and the type checkers.
	scripts/lint

-include infra/infra.mk localstack/localstack.mk
