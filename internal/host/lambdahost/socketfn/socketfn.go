// Package socketfn serves every route of the WebSocket API.
package socketfn

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"

	"github.com/aws/aws-lambda-go/events"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/gateway"
	"github.com/docket/docket/internal/host/lambdahost/serving"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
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
	svc, _, err := serving.New(rt, nil)
	if err != nil {
		return nil, err
	}
	client, err := gateway.NewClient(rt)
	if err != nil {
		return nil, err
	}
	return (&function{rt, svc, gateway.Registry{Store: rt.Store, Now: rt.Now}, client}).handle, nil
}

func (f *function) handle(invocation context.Context, event events.APIGatewayWebsocketProxyRequest) (events.APIGatewayProxyResponse, error) {
	ctx, cancel := lambdahost.WithMargin(invocation)
	defer cancel()
	var err error
	switch id := event.RequestContext.ConnectionID; event.RequestContext.EventType {
	case "CONNECT":
		err = f.connect(ctx, id, event.QueryStringParameters[push.TicketParameter])
	case "DISCONNECT":
		err = f.registry.Remove(ctx, id)
	default:
		// Posts may use the margin, so that an answer that took too long can still say so.
		err = f.answer(ctx, event, &socket{function: f, id: id, posting: invocation})
	}
	if err == nil || errors.Is(err, gateway.ErrGone) {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusOK}, nil
	}
	return events.APIGatewayProxyResponse{StatusCode: f.service.Problem(ctx, err).Status}, nil
}

// connect sends nothing: until it returns, the connection answers 410.
func (f *function) connect(ctx context.Context, connectionID, ticket string) error {
	who, err := f.service.RedeemTicket(ctx, ticket)
	if err != nil {
		return err
	}
	return f.registry.Add(ctx, connectionID, who)
}

func (f *function) answer(ctx context.Context, event events.APIGatewayWebsocketProxyRequest, s *socket) (err error) {
	frame := []byte(event.Body)
	if event.IsBase64Encoded {
		if frame, err = base64.StdEncoding.DecodeString(event.Body); err != nil {
			return err
		}
	}
	switch s.who, err = f.registry.Identity(ctx, s.id); {
	case err != nil:
		// The status that this function returns never reaches the client, who is waiting.
		return refuse(frame, f.service.Problem(ctx, err), s)
	case s.who == nil:
		return f.client.Disconnect(ctx, s.id)
	default:
		return f.service.HandleFrame(ctx, s.who, frame, s)
	}
}

func refuse(frame []byte, problem *api.Problem, s *socket) error {
	var asked api.ClientFrame
	if wire.Unmarshal(frame, &asked) != nil || len(asked.ID) > api.MaxIdentifierBytes {
		asked.ID = ""
	}
	refusal, err := wire.Marshal(api.ErrorFrame{Type: api.FrameError, ID: asked.ID, Code: problem.Code, Detail: problem.Detail})
	if err != nil {
		return err
	}
	return s.Send(refusal)
}

// A socket is the connection that one invocation answers. It implements service.Socket.
type socket struct {
	*function
	id      string
	who     *auth.Identity
	posting context.Context
}

func (s *socket) Send(frame []byte) error {
	return s.client.Post(s.posting, s.id, frame)
}

func (s *socket) Watch(ctx context.Context, r *docket.Record) error {
	return s.registry.Listen(ctx, s.id, s.who, push.Watchers(r.Key()))
}
