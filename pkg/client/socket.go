package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/coder/websocket"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
)

var errSilent = errors.New("the socket has gone silent")

func (c *Client) dial(ctx context.Context) (*websocket.Conn, error) {
	ticket, err := c.SocketTicket(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, ticket.URL, &websocket.DialOptions{HTTPClient: c.cfg.HTTPClient}) //nolint:bodyclose // Dial closes it.
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // The URL holds the ticket.
	}
	if err != nil {
		return nil, unavailable(fmt.Errorf("opening the socket: %w", err))
	}
	socket.SetReadLimit(api.MaxFrameBytes)
	return socket, nil
}

// A serverFrame has the keys of every frame that the client acts on.
type serverFrame struct {
	api.CardFrame
	Notification api.Notification `json:"notification"`
	Activity     api.Activity     `json:"activity"`
	Missing      []string         `json:"missing"`
	Gone         []string         `json:"gone"`
	More         bool             `json:"more"`
	Code         api.Code         `json:"code"`
	Detail       string           `json:"detail"`
}

func readFrames(ctx context.Context, socket *websocket.Conn) (<-chan *serverFrame, <-chan error) {
	frames, broken := make(chan *serverFrame), make(chan error, 1)
	go func() {
		for {
			var frame serverFrame
			_, data, err := socket.Read(ctx)
			if err == nil {
				err = wire.Unmarshal(data, &frame)
			}
			if err != nil {
				broken <- err
				return
			}
			select {
			case frames <- &frame:
			case <-ctx.Done():
			}
		}
	}()
	return frames, broken
}

func writeFrame(ctx context.Context, socket *websocket.Conn, frame api.ClientFrame) error {
	data, err := wire.Marshal(frame)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	return socket.Write(ctx, websocket.MessageText, data)
}
