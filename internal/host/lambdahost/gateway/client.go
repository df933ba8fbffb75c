// Package gateway reaches reviewers through an API Gateway WebSocket API: it
// remembers who is connected, and posts frames to them.
package gateway

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"

	"github.com/docket/docket/internal/host/lambdahost"
)

var (
	// ErrGone means that the connection is closed, or is not open yet.
	ErrGone = errors.New("the connection is gone")
	// ErrBusy means that the API is throttled, or the client has stopped reading.
	ErrBusy = errors.New("the connection takes no more frames for now")
)

// A Client posts to the @connections API of one stage.
type Client struct {
	aws    aws.Config
	base   string
	signer *v4.Signer
}

// NewClient returns the Client of the stage that the environment names.
func NewClient(rt *lambdahost.Runtime) (*Client, error) {
	stage, err := rt.Require(lambdahost.EnvConnectionsURL)
	if err != nil {
		return nil, err
	}
	return &Client{
		aws:    rt.AWS,
		base:   strings.TrimSuffix(stage, "/") + "/@connections/",
		signer: v4.NewSigner(),
	}, nil
}

// Post sends one frame.
func (c *Client) Post(ctx context.Context, connectionID string, frame []byte) error {
	return c.do(ctx, http.MethodPost, connectionID, frame)
}

// Disconnect closes a connection.
func (c *Client) Disconnect(ctx context.Context, connectionID string) error {
	return c.do(ctx, http.MethodDelete, connectionID, nil)
}

func (c *Client) do(ctx context.Context, method, connectionID string, body []byte) error {
	// An id may end in "=", which AWS's own clients escape and url.PathEscape does not.
	request, err := http.NewRequestWithContext(ctx, method, c.base+httpbinding.EscapePath(connectionID, true), bytes.NewReader(body))
	if err != nil {
		return err
	}
	credentials, err := c.aws.Credentials.Retrieve(ctx)
	if err != nil {
		return err
	}
	if err := c.signer.SignHTTP(ctx, credentials, request, fmt.Sprintf("%x", sha256.Sum256(body)), "execute-api", c.aws.Region, time.Now()); err != nil {
		return err
	}
	response, err := c.aws.HTTPClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // So that the connection can be used again.

	switch status := response.StatusCode; {
	case status == http.StatusGone:
		return ErrGone
	case status == http.StatusTooManyRequests:
		return ErrBusy
	case status >= http.StatusMultipleChoices:
		return fmt.Errorf("@connections answered %s", response.Status)
	default:
		return nil
	}
}
