// Package apifn adapts the HTTP API to API Gateway's events, for the file,
// decide and read functions.
package apifn

import (
	"context"
	"fmt"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"

	"github.com/docket/docket/internal/auth/oidcauth"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/serving"
	"github.com/docket/docket/internal/receipt"
	"github.com/docket/docket/internal/receipt/kmskeys"
	"github.com/docket/docket/internal/service/httpapi"
)

// A Handler answers one event of the HTTP API.
type Handler func(context.Context, events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error)

// File serves the routes that create entries and documents.
func File(rt *lambdahost.Runtime) (Handler, error) {
	if _, err := rt.Require(lambdahost.EnvSocketURL); err != nil {
		return nil, err
	}
	return build(rt, httpapi.FunctionFile, nil, nil)
}

// Decide serves the routes that change an entry.
func Decide(rt *lambdahost.Runtime) (Handler, error) {
	return build(rt, httpapi.FunctionDecide, receiptKeys(rt), nil)
}

// Read serves the routes that read, and whatever mount adds. mount is given the
// origins that the reviewer's page must be allowed to reach.
func Read(rt *lambdahost.Runtime, mount func(opts *httpapi.Options, connectTo []string)) (Handler, error) {
	socketURL, err := rt.Require(lambdahost.EnvSocketURL)
	if err != nil {
		return nil, err
	}
	return build(rt, httpapi.FunctionRead, receiptKeys(rt), func(opts *httpapi.Options, issuers []string) { mount(opts, append(issuers, socketURL)) })
}

// receiptKeys is not called for file, so the linker leaves KMS out of it.
func receiptKeys(rt *lambdahost.Runtime) receipt.Keys {
	return kmskeys.New(rt.AWS, rt.Getenv(lambdahost.EnvReceiptKeys))
}

func build(rt *lambdahost.Runtime, function httpapi.Function, keys receipt.Keys, mount func(*httpapi.Options, []string)) (Handler, error) {
	if _, err := rt.Require(lambdahost.EnvPublicURL); err != nil {
		return nil, err
	}
	svc, cfg, err := serving.New(rt, keys)
	if err != nil {
		return nil, err
	}
	if len(cfg.Auth) == 0 {
		return nil, fmt.Errorf("nobody could sign in: the config has no auth, and %s is not set", lambdahost.EnvAuth)
	}
	signIn, issuerOrigins := oidcauth.SignIn(cfg.Auth)
	opts := httpapi.Options{Service: svc, Verifier: oidcauth.New(cfg.Auth), SignIn: signIn, Only: function}
	if mount != nil {
		mount(&opts, issuerOrigins)
	}
	adapter := httpadapter.NewV2(httpapi.New(opts))

	return func(ctx context.Context, request events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		ctx, cancel := lambdahost.WithMargin(ctx)
		defer cancel()
		request.RawPath = escapedPath(&request)
		return adapter.ProxyWithContext(ctx, request)
	}, nil
}
