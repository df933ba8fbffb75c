package e2e

import (
	"context"
	"errors"
	"fmt"

	"github.com/coder/websocket"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

// A socket is a bare connection. The client's Watch syncs by itself, which would hide a lost push.
type socket struct {
	ctx  context.Context
	conn *websocket.Conn
	// unclaimed frames arrived while another was awaited.
	unclaimed []frame
}

// A frame has what the checks read of any frame.
type frame struct {
	Type         api.FrameType    `json:"type"`
	DocketID     string           `json:"docketId"`
	Version      int              `json:"version"`
	ToolName     string           `json:"toolName"`
	ReviewStatus api.ReviewStatus `json:"reviewStatus"`
	Notification api.Notification `json:"notification"`
}

// connect opens a socket, which closes when the story ends.
func (s *story) connect(who *client.Client) *socket {
	ticket := must(who.SocketTicket(s.ctx))
	conn, _, err := websocket.Dial(s.ctx, ticket.URL, nil) //nolint:bodyclose // Dial closes it
	check(err)
	context.AfterFunc(s.ctx, func() { _ = conn.CloseNow() })
	if again, _, err := websocket.Dial(s.ctx, ticket.URL, nil); err == nil { //nolint:bodyclose // Dial closes it
		_ = again.CloseNow()
		check(errors.New("a ticket opened a second socket"))
	}
	opened := &socket{ctx: s.ctx, conn: conn}
	opened.send(api.ClientFrame{Action: api.ActionPing})
	opened.await("a pong", func(f frame) bool { return f.Type == api.FramePong })
	return opened
}

func (s *socket) send(f api.ClientFrame) {
	check(s.conn.Write(s.ctx, websocket.MessageText, must(wire.Marshal(f))))
}

func (s *socket) await(what string, wanted func(frame) bool) frame {
	for _, f := range s.unclaimed {
		if wanted(f) {
			return f
		}
	}
	for {
		_, data, err := s.conn.Read(s.ctx)
		if err != nil {
			check(fmt.Errorf("waiting for %s: %w", what, err))
		}
		var f frame
		check(wire.Unmarshal(data, &f))
		if wanted(f) {
			return f
		}
		s.unclaimed = append(s.unclaimed, f)
	}
}

func (s *socket) decide(id string, decision docket.DecisionKind) api.ReviewStatus {
	s.send(api.ClientFrame{Action: api.ActionDecide, ID: "1", DocketID: id, Decision: decision, Reason: "checked"})
	return s.await("the result", func(f frame) bool { return f.Type == api.FrameResult || f.Type == api.FrameError }).ReviewStatus
}

func (s *socket) awaitCard(id string) frame {
	return s.await("the card", func(f frame) bool { return f.Type == api.FrameCard && f.DocketID == id })
}

func (s *socket) awaitNotice(id string, kind api.NotificationKind) api.Notification {
	return s.await("the notice "+string(kind), func(f frame) bool { return f.DocketID == id && f.Notification.Kind == kind }).Notification
}
