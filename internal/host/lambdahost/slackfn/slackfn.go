// Package slackfn answers clicks in Slack. It is a function of its own, so that
// no other function that callers reach can read the app's secrets.
package slackfn

import (
	"context"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"

	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/hooksecret"
	"github.com/docket/docket/internal/host/lambdahost/slackapp"
)

// A Handler answers one event of the HTTP API.
type Handler func(context.Context, events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error)

// New returns the slack function.
func New(rt *lambdahost.Runtime) (Handler, error) {
	secret, err := hooksecret.Open(rt)
	if err != nil {
		return nil, err
	}
	appWith, err := slackapp.Load(rt)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, request events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		// Reading the secret counts towards the time that Slack waits.
		ctx, cancel := context.WithTimeout(ctx, slack.AnswerTimeout)
		defer cancel()
		return httpadapter.NewV2(appWith(secret.Variables(ctx))).ProxyWithContext(ctx, request)
	}, nil
}
