package client

import (
	"context"
	"net/http"
	"net/url"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// Me returns the caller as the service sees them.
func (c *Client) Me(ctx context.Context) (*api.Me, error) {
	return call[api.Me](ctx, c, request{method: http.MethodGet, path: "/v1/me"})
}

// Tools returns the writes that may be proposed.
func (c *Client) Tools(ctx context.Context) ([]api.Tool, error) {
	tools, err := call[api.Tools](ctx, c, request{method: http.MethodGet, path: "/v1/tools"})
	if err != nil {
		return nil, err
	}
	return tools.Items, nil
}

// Ready returns api.ErrUnavailable, at once, while the service's store, sweep or webhooks are stalled.
func (c *Client) Ready(ctx context.Context) error {
	_, err := c.withAttempts(1).send(ctx, request{method: http.MethodGet, path: "/readyz", public: true})
	return err
}

// SocketTicket returns a URL that opens one socket. Watch and Wait get their own.
func (c *Client) SocketTicket(ctx context.Context) (*api.SocketTicket, error) {
	return call[api.SocketTicket](ctx, c, request{method: http.MethodPost, path: "/v1/socket-tickets"})
}

// A conversation's id goes in the query, since API Gateway would split a path at a slash or a question mark in it.
const conversationPath = "/v1/conversations/-"

func inConversation(id string) url.Values { return url.Values{"conversationId": {id}} }

// SaveContext replaces the JSON object that is kept for a conversation.
func (c *Client) SaveContext(ctx context.Context, conversationID string, object affidavit.Value) error {
	_, err := c.send(ctx, request{method: http.MethodPut, path: conversationPath + "/context", query: inConversation(conversationID), body: object})
	return err
}

// LoadContext returns what SaveContext kept, or api.ErrNotFound.
func (c *Client) LoadContext(ctx context.Context, conversationID string) (affidavit.Value, error) {
	object, err := call[affidavit.Value](ctx, c, request{method: http.MethodGet, path: conversationPath + "/context", query: inConversation(conversationID)})
	if err != nil {
		return affidavit.Value{}, err
	}
	return *object, nil
}
