package outbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/docket"
)

// folder belongs to no tenant, so one list finds the intents of them all.
const folder = "intent.2"

// An intent is a message, and the write that must have applied before it is sent.
type intent struct {
	Message  webhook.Message `json:"message"`
	Version  int             `json:"version"`
	Write    docket.Write    `json:"write"`
	MadeAt   time.Time       `json:"madeAt"`
	Attempts int             `json:"attempts"`
	// Applied means that the write was seen, though the message has had to wait for its first attempt.
	Applied bool  `json:"applied,omitzero"`
	Lease   lease `json:"lease,omitzero"`
}

func (in intent) entryKey() docket.Key {
	return docket.Key{TenantID: in.Message.TenantID, EntryID: in.Message.EntryID}
}

func keyNamed(name string) docket.DocumentKey { return docket.DocumentKey{Folder: folder, Name: name} }

// nameAt starts an intent's name with its next try. What is due is then at the
// head of its endpoint's list, however long the backlog.
func nameAt(endpointID string, nextTry time.Time) string {
	return fmt.Sprintf("%s/%012x/", endpointID, nextTry.UnixMilli())
}

// bodyLife is when the store drops a body that a crash left without its intent.
const bodyLife = 365 * 24 * time.Hour

// add stores the body first, since a lane may send or discard the intent as soon as it is there.
func (o *Outbox) add(ctx context.Context, in intent, now time.Time) error {
	if err := o.bodies.Keep(ctx, in.Message, now.Add(bodyLife)); err != nil {
		return err
	}
	return o.put(ctx, in, now)
}

func (o *Outbox) discard(ctx context.Context, key docket.DocumentKey, in intent) error {
	if err := o.bodies.Drop(ctx, in.Message); err != nil {
		return err
	}
	return o.remove(ctx, key)
}

func (o *Outbox) put(ctx context.Context, in intent, nextTry time.Time) error {
	in.Message.Body, in.Lease = nil, lease{}
	body, err := wire.Marshal(in)
	if err != nil {
		return err
	}
	key := keyNamed(nameAt(in.Message.EndpointID, nextTry) + in.Message.ID)
	return o.opts.Store.PutDocument(ctx, docket.Document{DocumentKey: key, Body: body})
}

func (o *Outbox) remove(ctx context.Context, key docket.DocumentKey) error {
	_, err := o.opts.Store.TakeDocument(ctx, key)
	return err
}

func (o *Outbox) list(ctx context.Context, after docket.DocumentKey, limit int) ([]docket.Document, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return o.opts.Store.ListDocuments(ctx, after, limit)
}

// grace is far longer than a write can be in flight.
const grace = 15 * time.Minute

// A fate is what became of an intent's write.
type fate int

const (
	inFlight fate = iota
	applied
	abandoned
)

func (o *Outbox) fateOf(ctx context.Context, in intent) (fate, error) {
	if in.Applied || in.Attempts > 0 {
		return applied, nil
	}
	// Read the clock first: only a record read after the grace can show that it is over.
	overdue := o.opts.Now().Sub(in.MadeAt) > grace
	r, err := o.opts.Store.Get(ctx, in.entryKey())
	switch {
	case err != nil && !errors.Is(err, docket.ErrEntryNotFound):
		return inFlight, err
	case err == nil && r.Includes(in.Write):
		return applied, nil
	// Only a filing can be waiting for an entry that is not there. Any other was deleted.
	case overdue, err == nil && r.Version() >= in.Version, err != nil && in.Version > 1:
		return abandoned, nil
	default:
		return inFlight, nil
	}
}
