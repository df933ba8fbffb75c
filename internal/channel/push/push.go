// Package push decides which frames a write to an entry sends, and to whom.
// Each host delivers them its own way.
package push

import (
	"context"
	"errors"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A Delivery is one frame for some addresses. A connection that is at several of them gets it once.
type Delivery struct {
	Record *docket.Record
	To     []Address
	// Frame encodes it, which need not happen if nobody is listening.
	Frame func() ([]byte, error)
	// forDeciders keeps the frame from those who are addressed but cannot decide.
	forDeciders bool
}

// Reaches reports whether someone at one of the addresses should get the frame.
func (d Delivery) Reaches(userID string) bool {
	return !d.forDeciders || !access.Barred(userID, d.Record)
}

// Sockets is a host's way to deliver, and so a channel.Channel.
type Sockets func(context.Context, Delivery) error

// Handles implements channel.Channel.
func (Sockets) Handles(kind api.ActivityKind) bool { return frames.Handles(kind) }

// Tell implements channel.Channel.
func (deliver Sockets) Tell(ctx context.Context, e channel.Event) (failure error) {
	for _, frame := range frames[e.Kind] {
		if delivery := frame(e); len(delivery.To) > 0 {
			failure = errors.Join(failure, deliver(ctx, delivery))
		}
	}
	return failure
}

// frames lists what each kind of activity sends, in order. A card goes first,
// since a client that had seen its version in another frame would skip it.
var frames = channel.Table[[]func(channel.Event) Delivery]{
	api.ActivityFiled:         {card},
	api.ActivityOffered:       {card},
	api.ActivityVoted:         {card, notice},
	api.ActivityReferred:      {card, rerouted},
	api.ActivityEscalated:     {card, rerouted},
	api.ActivityExpiring:      {notice},
	api.ActivityApproved:      {notice},
	api.ActivityRejected:      {notice},
	api.ActivityExpired:       {notice},
	api.ActivityWithdrawn:     {notice},
	api.ActivityExecuted:      {notice},
	api.ActivityFailed:        {notice},
	api.ActivityRevoked:       {notice},
	api.ActivityErased:        nil,
	api.ActivityObserved:      nil,
	api.ActivityFiledApproved: nil,
	api.ActivityPreserved:     nil,
	api.ActivitySuperseded:    nil,
	api.ActivityClaimed:       nil,
}

func card(e channel.Event) Delivery {
	r := e.Record
	if r.Status != docket.Pending {
		return Delivery{}
	}
	return Delivery{Record: r, To: addressesOf(r.TenantID, r.Audience()), Frame: func() ([]byte, error) { return CardFrame(r) }, forDeciders: true}
}

func notice(e channel.Event) Delivery {
	frame := NoticeFrame(e.Record)
	if frame == nil {
		return Delivery{}
	}
	return toAllConcerned(e, frame)
}

func rerouted(e channel.Event) Delivery {
	return toAllConcerned(e, api.ReroutedFrame{Type: api.FrameRerouted, DocketID: e.Record.EntryID, Version: e.Version, Activity: e.Activity})
}

// toAllConcerned addresses a frame to the audience before and after, the proposer and the watchers.
func toAllConcerned(e channel.Event, frame any) Delivery {
	r := e.Record
	to := append(addressesOf(r.TenantID, e.Before, e.After, []docket.Reviewer{{UserID: r.UserID}}), Watchers(r.Key()))
	return Delivery{Record: r, To: to, Frame: func() ([]byte, error) { return wire.Marshal(frame) }}
}
