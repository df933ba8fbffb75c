package client_test

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

type watch struct {
	t    *testing.T
	pull func() (client.Event, error, bool)
}

func startWatch(t *testing.T, c *client.Client) watch {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	pull, stop := iter.Pull2(c.Watch(ctx))
	t.Cleanup(func() { stop(); cancel() })
	return watch{t, pull}
}

func (w watch) want(kind client.EventKind, id string) client.Event {
	w.t.Helper()
	event, err, _ := w.pull()
	if err != nil || event.Kind != kind || event.EntryID != id {
		w.t.Fatalf("got %+v, %v; want %s %s", event, err, kind, id)
	}
	return event
}

// count reads events until it has seen n of a kind, each for another entry.
func (w watch) count(kind client.EventKind, n int) {
	w.t.Helper()
	for seen := map[string]bool{}; len(seen) < n; {
		event, err, _ := w.pull()
		if err != nil || event.Kind == kind && seen[event.EntryID] {
			w.t.Fatalf("after %d: got %+v, %v", len(seen), event, err)
		}
		if event.Kind == kind {
			seen[event.EntryID] = true
		}
	}
}

func TestWatchYieldsTheInboxAndThenEachChange(t *testing.T) {
	d := newRig(t)
	waiting := d.file("100")
	w := startWatch(t, d.ana)
	w.want(client.EventCard, waiting)
	w.want(client.EventSynced, "")

	w.want(client.EventCard, d.file("200"))
	d.approve(waiting, `{}`)
	if notice := w.want(client.EventNotice, waiting).Notice; notice.To != docket.Approved {
		t.Errorf("got %+v", notice)
	}
	w.want(client.EventGone, waiting)
}

func TestWatchCatchesUpAfterADroppedSocket(t *testing.T) {
	d := newRig(t)
	kept, decided := d.file("100"), d.file("200")
	w := startWatch(t, d.ana)
	w.want(client.EventCard, kept)
	w.want(client.EventCard, decided)
	w.want(client.EventSynced, "")

	d.DropSockets()
	w.want(client.EventOffline, "")
	d.approve(decided, `{}`)
	w.want(client.EventCard, d.file("300"))
	w.want(client.EventGone, decided)
	w.want(client.EventSynced, "")
}

func TestWatchFetchesACardTooLargeForAFrame(t *testing.T) {
	d := newRig(t)
	long := d.refund("400")
	long.Utterance = strings.Repeat("please ", api.MaxFrameBytes/6)
	id := must(d.agent.File(t.Context(), long)).Entry.EntryID
	if card := startWatch(t, d.ana).want(client.EventCard, id).Card; *card.Utterance != long.Utterance {
		t.Error("the card is not whole")
	}
}

func TestWatchMirrorsAnInboxTooLargeForOneSync(t *testing.T) {
	d := newRig(t)
	const cards = 850 // Their ids alone would overflow a frame.
	for range cards {
		d.file("400")
	}
	w := startWatch(t, d.ana)
	w.count(client.EventCard, cards)
	w.want(client.EventSynced, "")

	d.DropSockets()
	w.want(client.EventOffline, "")
	d.Advance(time.Hour)
	w.count(client.EventGone, cards)
	w.want(client.EventSynced, "")
}

func TestWatchEndsWhenItsTokenExpires(t *testing.T) {
	d := newRig(t)
	token := d.Token(auth.Identity{UserID: "ana", Roles: []api.Role{api.RoleReviewer}, ExpiresAt: d.Now().Add(time.Hour)})
	w := startWatch(t, d.as(token, nil))
	w.want(client.EventSynced, "")
	d.Advance(2 * time.Hour)
	d.DropSockets()
	w.want(client.EventOffline, "")
	_, err, _ := w.pull()
	wantCode(t, err, api.ErrUnauthenticated)
}

// scriptedSocket returns ana's client, whose socket answers each sync with the next frames.
func (d *rig) scriptedSocket(answers ...[]any) *client.Client {
	socket := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := must(websocket.Accept(w, r, nil))
		defer func() { _ = conn.CloseNow() }()
		for _, frames := range append(answers, nil) {
			if _, _, err := conn.Read(d.t.Context()); err != nil {
				return
			}
			for _, frame := range append(frames, api.SyncedFrame{Type: api.FrameSynced}) {
				_ = conn.Write(d.t.Context(), websocket.MessageText, must(wire.Marshal(frame)))
			}
		}
	}))
	d.t.Cleanup(socket.Close)
	ticket := &http.Client{Transport: once(d.t, "/socket-tickets", answer(http.StatusOK, fmt.Sprintf(`{"url": %q}`, socket.URL)))}
	return must(client.New(client.Config{URL: d.URL, Tokens: client.Token(d.Reviewer("ana")), HTTPClient: ticket, KeepAlive: time.Millisecond}))
}

func TestWatchDropsRepeatedAndStaleFramesAndSyncsAgain(t *testing.T) {
	d := newRig(t)
	settled, repeated, lagging := d.file("100"), d.file("200"), d.file("300")
	card := func(id string) *api.CardFrame { return must(d.ana.Card(t.Context(), id)) }
	stale := card(settled)
	d.approve(settled, `{}`)
	notice := api.NoticeFrame{Type: api.FrameNotice, DocketID: settled, Version: 2, Notification: api.Notification{
		Kind: api.NoticeTransition, DocketID: settled, From: docket.Pending, To: docket.Approved,
	}}

	w := startWatch(t, d.scriptedSocket([]any{notice, stale, notice, card(repeated), card(repeated)}, nil, []any{card(lagging)}))
	w.want(client.EventNotice, settled)
	w.want(client.EventCard, repeated)
	w.want(client.EventSynced, "")
	w.want(client.EventCard, lagging)
}

func TestWatchEndsForACallerWithNoInbox(t *testing.T) {
	_, err, _ := startWatch(t, newRig(t).agent).pull()
	wantCode(t, err, api.ErrForbidden)
}
