// Package infra is the AWS CDK construct that deploys Docket: a DynamoDB table,
// the functions, the HTTP and WebSocket APIs, and the alarms that watch them.
package infra

import (
	"os"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsapigatewayv2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsdynamodb"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssecretsmanager"
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/docket/docket/internal/host/pack"
)

// A Docket is one deployment of the service.
type Docket struct {
	// Construct holds every resource.
	Construct constructs.Construct
	// URL serves the API and the reviewer's page.
	URL   *string
	Table awsdynamodb.ITable
	// Functions are by name, as under functions/.
	Functions map[string]awslambda.Function

	// Domain is nil without Props.Domain. Point your DNS at its RegionalDomainName.
	Domain awsapigatewayv2.DomainName
	// SignIn is nil if docket.yaml names an issuer without subjects.
	SignIn *SignIn
	// WebhookSecret is nil if docket.yaml has neither webhooks nor Slack, whose variables it also holds.
	WebhookSecret awssecretsmanager.ISecret
}

// New adds a Docket to scope. It fails, adding nothing, if the props or
// docket.yaml have a mistake or the functions do not build.
func New(scope constructs.Construct, id string, props Props) (*Docket, error) {
	if err := props.check(); err != nil {
		return nil, err
	}
	layer, err := pack.Read(props.Config)
	if err != nil {
		return nil, err
	}
	b := &builder{props: props.withDefaults(), needs: layer.Needs, stack: awscdk.Stack_Of(scope)}
	b.localStack, _ = scope.Node().TryGetContext(new("docket:localstack")).(string)

	// CDK copies each bundle into its output as the function is made.
	bundles, err := os.MkdirTemp("", "docket-bundles-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(bundles)
	if err := bundle(bundles, b.functions(), props.Binaries, layer); err != nil {
		return nil, err
	}

	b.Construct = constructs.NewConstruct(scope, &id)
	b.shareKeyWithLogs()
	b.addAPIs()
	b.addTable()
	if b.needs.PoolTenant != "" {
		b.addUserPool()
	}
	b.addFunctions(bundles)
	b.addRoutes()
	b.addStream()
	b.addSweep()
	if b.needs.Webhooks != "" {
		b.addWebhooks()
	}
	if b.needs.ReceiptKey {
		b.addReceiptKeys()
	}
	b.addMonitoring()
	return &b.Docket, nil
}
