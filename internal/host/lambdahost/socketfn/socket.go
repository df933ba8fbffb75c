package socketfn

import (
	"context"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/pkg/docket"
)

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
