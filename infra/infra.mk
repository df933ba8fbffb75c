# The CDK command line, which only deploying needs.
CDK ?= npx --yes aws-cdk@2

.PHONY: synth deploy

synth: export DOCKET_CONFIG ?= internal/exampleconfig/docket.yaml
synth: ## Write the CloudFormation template and the functions to cdk.out. Needs Go and Node.js, and no AWS account.
	go run ./infra/app

deploy: ## Deploy to AWS: make deploy DOCKET_CONFIG=docket.yaml
	@test -n "$$DOCKET_CONFIG" || { echo "Name your config: make deploy DOCKET_CONFIG=docket.yaml" >&2; exit 2; }
	$(CDK) deploy --outputs-file cdk.out/outputs.json
