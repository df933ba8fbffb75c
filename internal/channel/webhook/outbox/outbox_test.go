package outbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/webhooktest"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

// A rig is an outbox that sends only when the test says so, by the clerk's clock.
type rig struct {
	*clerk.Clerk
	t        *testing.T
	outbox   *Outbox
	receiver *webhooktest.Receiver
	logged   bytes.Buffer
}

func newRig(t *testing.T, store docket.Store, events ...string) *rig {
	r := &rig{t: t, receiver: webhooktest.Start(t, 200)}
	r.open(store, webhook.Endpoint{URL: r.receiver.URL, SecretEnv: "SECRET", Events: events})
	r.Clerk = clerk.New(t, store, func(c *docket.Config) {
		c.BeforeWrite = func(ctx context.Context, written *docket.Record) (func(bool), error) {
			return func(bool) {}, r.outbox.Prepare(ctx, channel.Last(written))
		}
	})
	return r
}

func (r *rig) open(store docket.Store, endpoints ...webhook.Endpoint) {
	r.outbox = New(Options{
		Store: store, Getenv: func(string) string { return webhooktest.Secret },
		Count: func(context.Context, map[metric.Name]int) {},
		Log:   slog.New(slog.NewTextHandler(&r.logged, nil)), Now: func() time.Time { return r.Now },
	})
	if err := r.outbox.Configure(endpoints); err != nil {
		r.t.Fatal(err)
	}
}

// pass moves the clock, sends what is due, and checks how many were sent and are left.
func (r *rig) pass(after time.Duration, wantSent, wantLeft int) {
	r.t.Helper()
	r.Now = r.Now.Add(after)
	before := r.receiver.Unread()
	r.sendDue(r.outbox)
	if sent, left := r.receiver.Unread()-before, r.left(); sent != wantSent || left != wantLeft {
		r.t.Fatalf("%d sent and %d left, want %d and %d\n%s", sent, left, wantSent, wantLeft, &r.logged)
	}
}

func (r *rig) sendDue(o *Outbox) {
	r.t.Helper()
	for _, endpoint := range o.endpoints() {
		l := o.newLane(endpoint.ID())
		if _, err := l.startDue(r.t.Context()); errors.Join(err, l.sends.Wait()) != nil || l.cannotSend.Load() {
			r.t.Errorf("the lane failed: %v\n%s", err, &r.logged)
		}
	}
}

func (r *rig) left() int {
	documents, err := r.outbox.list(r.t.Context(), keyNamed(""), 100)
	if err != nil {
		r.t.Fatal(err)
	}
	return len(documents)
}

// interposed runs a test's code between an intent and its update.
type interposed struct {
	docket.Store
	before func() error
	// lost is returned in place of the update's result.
	lost error
}

func (s *interposed) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	if before := s.before; before != nil {
		s.before = nil
		if err := before(); err != nil {
			return false, err
		}
	}
	applied, err := s.Store.Update(ctx, read, next)
	return applied && s.lost == nil, errors.Join(err, s.lost)
}

func (r *rig) failToApprove(filed *docket.Record) {
	r.t.Helper()
	if _, err := r.Gate.Decide(r.t.Context(), r.As("ana"), filed.EntryID, docket.Review{Decision: docket.Approve}); err == nil {
		r.t.Fatal("the approval succeeded")
	}
}

func TestAFailedMessageIsRepeatedWhenItIsDue(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		r := newRig(t, store)
		r.receiver.Answer(503)
		r.File()
		r.pass(0, 1, 1)
		r.pass(time.Second, 0, 1)
		r.receiver.Answer(200)
		r.pass(2*time.Second, 1, 0)
		first, second := r.receiver.Next(), r.receiver.Next().SignedWith(webhooktest.Secret)
		if first.ID() != second.ID() || first.Text != second.Text {
			t.Errorf("the retry differs: %s %s, then %s %s", first.ID(), first.Text, second.ID(), second.Text)
		}
	})
}

func TestARacingLoserSendsNothing(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, inner docket.Store) {
		store := &interposed{Store: inner}
		r := newRig(t, store, "approved", "rejected")
		filed := r.File()
		store.before = func() error { r.Reject(filed); return nil }
		r.failToApprove(filed)
		if left := r.left(); left != 2 {
			t.Fatalf("the race left %d intents, want one for each side", left)
		}
		r.pass(0, 1, 0)
		r.receiver.Next().Has("type", "rejected")
	})
}

func TestAReplayedFilingSendsNothing(t *testing.T) {
	r := newRig(t, memstore.New())
	proposal := clerk.Refund(`{"amount": 40}`)
	r.Propose("", proposal)
	r.Propose("", proposal)
	r.pass(0, 1, 0)
}

func TestAnIntentWaitsForItsWrite(t *testing.T) {
	store := &interposed{Store: memstore.New()}
	r := newRig(t, store, "approved")
	store.before = func() error { r.pass(time.Minute, 0, 1); return nil }
	r.Approve(r.File())
	r.pass(0, 1, 0)
}

func TestAWriteIsAnnouncedThoughNothingRanAfterItsCommit(t *testing.T) {
	inner := memstore.New()
	r := newRig(t, &interposed{Store: inner, lost: errors.New("killed")}, "approved")
	r.failToApprove(r.File())
	r.open(inner, r.outbox.endpoints()...)
	r.pass(30*24*time.Hour, 1, 0)
	r.receiver.Next().Has("type", "approved")
}

func TestAnIntentWhoseWriteNeverCameIsDropped(t *testing.T) {
	r := newRig(t, &interposed{Store: memstore.New(), before: func() error { return errors.New("killed") }}, "approved")
	r.failToApprove(r.File())
	r.pass(grace, 0, 1)
	r.pass(time.Second, 0, 0)
}

type noDocuments struct{ docket.Store }

func (noDocuments) PutDocument(context.Context, docket.Document) error { return errors.New("full") }

func TestAWriteFailsIfItsIntentCannotBeStored(t *testing.T) {
	r := newRig(t, noDocuments{memstore.New()}, "approved")
	filed := r.File() // Nobody wants this event, so it needs no intent.
	r.failToApprove(filed)
	if status := r.Must(r.outbox.opts.Store.Get(t.Context(), filed.Key())).Status; status != docket.Pending {
		t.Errorf("the entry is %s", status)
	}
}

func TestABacklogLongerThanAPageIsSentOnce(t *testing.T) {
	r := newRig(t, memstore.New())
	const backlog = 3 * parallelSends
	for range backlog {
		r.File()
	}
	r.pass(0, backlog, 0)
}

func TestAMessageIsGivenUpWithOneError(t *testing.T) {
	r := newRig(t, memstore.New())
	r.receiver.Answer(500)
	id := r.File().EntryID
	for range webhook.MaxAttempts - 1 {
		r.pass(2*time.Hour, 1, 1)
	}
	r.pass(2*time.Hour, 1, 0)
	before, last, _ := strings.Cut(r.logged.String(), "level=ERROR")
	if !strings.Contains(last, id) || strings.Count(last, "\n") != 1 || strings.Contains(before+last, webhooktest.Path) {
		t.Errorf("the log is\n%s", &r.logged)
	}
}

// stopOnWrite ends a run when something is logged.
type stopOnWrite struct{ stop func() }

func (w stopOnWrite) Write(line []byte) (int, error) {
	w.stop()
	return len(line), nil
}

func TestAMessageOutlivesItsEndpointLeavingTheConfigForAWhile(t *testing.T) {
	store := memstore.New()
	r := newRig(t, store)
	endpoints := r.outbox.endpoints()
	r.File()

	r.open(store)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	r.outbox.opts.Log = slog.New(slog.NewTextHandler(stopOnWrite{stop}, nil))
	if r.outbox.Run(ctx); !errors.Is(ctx.Err(), context.Canceled) {
		t.Error("the stranded message was not logged")
	}

	r.open(store, endpoints...)
	r.pass(time.Minute, 1, 0)
}

func TestRetryAfterHoldsEveryMessageOfTheEndpoint(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		r := newRig(t, store)
		r.receiver.Answer(429)
		r.receiver.RetryAfter("30")
		r.File()
		r.pass(0, 1, 1)
		r.receiver.Answer(200)
		for amount := range 5 {
			r.Propose("", clerk.Refund(fmt.Sprintf(`{"amount": %d}`, 900+amount)))
		}
		r.pass(3*time.Second, 0, 6)
		r.pass(26*time.Second, 0, 6)
		r.pass(2*time.Second, 6, 0)
		if failures := strings.Count(r.logged.String(), "a webhook failed"); failures != 1 {
			t.Errorf("waiting was counted as failing:\n%s", &r.logged)
		}
	})
}
