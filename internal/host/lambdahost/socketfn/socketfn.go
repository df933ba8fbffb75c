// Package socketfn serves every route of the WebSocket API.
package socketfn

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"

	"github.com/aws/aws-lambda-go/events"

	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/gateway"
	"github.com/docket/docket/internal/host/lambdahost/serving"
	"github.com/docket/docket/internal/push"
	"github.com/docket/docket/internal/service"
)

// A Handler answers one event of the WebSocket API.
type Handler func(context.Context, events.APIGatewayWebsocketProxyRequest) (events.APIGatewayProxyResponse, error)

type function struct {
	rt       *lambdahost.Runtime
	service  *service.Service
	registry gateway.Registry
	client   *gateway.Client
}

// New returns the socket function.
func New(rt *lambdahost.Runtime) (Handler, error) {
	svc, _, err := serving.New(rt)
	if err != nil {
		return nil, err
	}
	client, err := gateway.NewClient(rt)
	if err != nil {
		return nil, err
	}
	return (&function{rt, svc, gateway.Registry{Store: rt.Store, Now: rt.Now}, client}).handle, nil
}

func (f *function) handle(ctx context.Context, event events.APIGatewayWebsocketProxyRequest) (events.APIGatewayProxyResponse, error) {
	ctx, cancel := lambdahost.WithMargin(ctx)
	defer cancel()
	var err error
	switch id := event.RequestContext.ConnectionID; event.RequestContext.EventType {
	case "CONNECT":
		err = f.connect(ctx, id, event.QueryStringParameters[push.TicketParameter])
	case "DISCONNECT":
		err = f.registry.Remove(ctx, id)
	default:
		err = f.answer(ctx, id, event)
	}
	if err == nil || errors.Is(err, gateway.ErrGone) {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusOK}, nil
	}
	problem := f.service.Problem(ctx, err)
	if problem.Status == http.StatusServiceUnavailable {
		f.rt.Count(ctx, map[lambdahost.Metric]int{lambdahost.MetricUnavailable: 1})
	}
	return events.APIGatewayProxyResponse{StatusCode: problem.Status}, nil
}

// connect sends nothing: until it returns, the connection answers 410.
func (f *function) connect(ctx context.Context, connectionID, ticket string) error {
	who, err := f.service.RedeemTicket(ctx, ticket)
	if err != nil {
		return err
	}
	return f.registry.Add(ctx, connectionID, who)
}

func (f *function) answer(ctx context.Context, connectionID string, event events.APIGatewayWebsocketProxyRequest) error {
	who, err := f.registry.Identity(ctx, connectionID)
	if err != nil {
		return err
	}
	if who == nil {
		return f.client.Disconnect(ctx, connectionID)
	}
	frame := []byte(event.Body)
	if event.IsBase64Encoded {
		if frame, err = base64.StdEncoding.DecodeString(event.Body); err != nil {
			return err
		}
	}
	return f.service.HandleFrame(ctx, who, frame, func(answer []byte) error { return f.client.Post(ctx, connectionID, answer) })
}
