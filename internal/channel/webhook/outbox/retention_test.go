package outbox

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"iter"
	"testing"
	"time"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

func (r *rig) deletes(want int, keys iter.Seq2[docket.Key, error]) {
	r.t.Helper()
	for _, err := range keys {
		if want--; err != nil {
			r.t.Fatal(err)
		}
	}
	if want != 0 {
		r.t.Fatalf("%d entries too few were deleted", want)
	}
}

// rejectedUnheard leaves one message waiting for its second attempt.
func (r *rig) rejectedUnheard(metadata string) {
	p := clerk.Refund(`{"amount": 40}`)
	p.Metadata = affidavit.MustParseValue(metadata)
	r.Reject(r.Propose("", p))
	r.receiver.Answer(503)
	r.pass(0, 1, 1)
	r.receiver.Next()
	r.receiver.Answer(200)
}

func TestPruningAnEntryLosesNoMessage(t *testing.T) {
	store := memstore.New()
	r := newRig(t, store, "rejected")
	r.rejectedUnheard(`{"thread":"t-1"}`)
	r.Now = r.Now.Add(time.Hour)
	r.deletes(1, docket.Prune(t.Context(), store, "acme", r.Now, r.Now))
	r.pass(0, 1, 0)
	r.receiver.Next().Has("data.metadata.thread", "t-1")
	for d := range docket.Documents(t.Context(), store, "acme", "webhook.2") {
		t.Errorf("the body of a sent message is left: %s", d.Body)
	}
}

func TestWhatTheFirstReleaseQueuedIsSentUnlessItsEntryIsGone(t *testing.T) {
	store := memstore.New()
	r := newRig(t, store, "approved")
	endpoint := r.outbox.endpoints()[0].ID()
	for id, entryID := range map[string]string{"msg_kept": r.File().EntryID, "msg_purged": "7f1c0a52-3a3f-4c4e-9a58-0d3f7a1b2c3d"} {
		body := fmt.Sprintf(`{"message":{"id":%q,"endpointId":%q,"event":"pending","entryId":%q,"body":%q},"tenantId":"acme","version":1,`+
			`"write":{"change":"filed","token":"x"},"madeAt":"2026-01-01T00:00:00Z","attempts":3}`,
			id, endpoint, entryID, base64.StdEncoding.EncodeToString([]byte(`{"type":"pending"}`)))
		key := docket.DocumentKey{Folder: "webhook.1", Name: nameAt(endpoint, r.Now) + id}
		if err := store.PutDocument(t.Context(), docket.Document{DocumentKey: key, Body: []byte(body)}); err != nil {
			t.Fatal(err)
		}
	}
	if err := r.outbox.adoptFormat1(t.Context()); err != nil {
		t.Fatal(err)
	}
	r.pass(0, 1, 0)
	if got := r.receiver.Next(); got.ID() != "msg_kept" || got.Text != `{"type":"pending"}` {
		t.Errorf("got %s: %s", got.ID(), got.Text)
	}
}
func TestAPurgeEndsATenantsQueuedMessagesAndLeavesNoMetadata(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		r := newRig(t, store, "rejected")
		r.rejectedUnheard(`{"patient":"Ada"}`)
		r.Tenant = "other"
		r.Reject(r.File())
		r.deletes(1, docket.Purge(t.Context(), store, "acme"))

		for d := range docket.Documents(t.Context(), store, "", folder) {
			if bytes.Contains(d.Body, []byte(`"body"`)) {
				t.Errorf("an intent holds a body: %s", d.Body)
			}
		}
		r.pass(time.Minute, 1, 0)
		r.receiver.Next().Has("data.tenantId", "other")
	})
}

// watchedPuts runs a test's code after each document is stored.
type watchedPuts struct {
	docket.Store
	after func()
}

func (s *watchedPuts) PutDocument(ctx context.Context, d docket.Document) error {
	defer s.after()
	return s.Store.PutDocument(ctx, d)
}

func TestALosersBodyIsNotLeftBehindByALaneThatIsQuick(t *testing.T) {
	store := &watchedPuts{memstore.New(), func() {}}
	r := newRig(t, store, "approved")
	filed := r.File()
	loser := *r.Approve(filed)
	r.pass(0, 1, 0)

	loser.Writes = []docket.Write{filed.LastWrite(), {Change: docket.ChangeSettled, Token: "lost"}}
	store.after = func() { r.sendDue(r.outbox) }
	if err := r.outbox.Prepare(t.Context(), channel.Last(&loser)); err != nil {
		t.Fatal(err)
	}
	for d := range docket.Documents(t.Context(), store, "acme", "webhook.2") {
		t.Errorf("a body is left: %s", d.Body)
	}
}
