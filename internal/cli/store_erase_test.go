package cli_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

const mailDesk = `
tools: [{name: mail, drafts: true, schema: {type: object, properties: {to: {type: string}, copies: {type: number}}}}]
policies: [{id: few, version: "1", when: value.copies == 1, accept: [to], require: StandingOrder, budgets: [{max: 9, per: value.to, window: 1d}]}]
`

// A watchedStore remembers the key of every document, so that a test can read all that is live.
type watchedStore struct {
	docket.Store
	keys sync.Map
}

func (s *watchedStore) PutDocument(ctx context.Context, d docket.Document) error {
	s.keys.Store(d.DocumentKey, true)
	return s.Store.PutDocument(ctx, d)
}

func (s *watchedStore) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	s.keys.Store(next.DocumentKey, true)
	return s.Store.SwapDocument(ctx, read, next)
}

func (s *watchedStore) liveData(t *testing.T) string {
	var all strings.Builder
	for r, err := range docket.Export(t.Context(), s, testserver.Tenant, time.Now()) {
		if err != nil {
			t.Fatal(err)
		}
		stored, _ := r.MarshalBinary()
		all.Write(stored)
	}
	for key := range s.keys.Range {
		if d, err := s.GetDocument(t.Context(), key.(docket.DocumentKey)); err != nil {
			t.Fatal(err)
		} else if d != nil {
			fmt.Fprintf(&all, "%v %s\n", key, d.Body)
		}
	}
	return all.String()
}

// mailToMia leaves an entry for Mia in each state, with a context and a draft, and one for Noor. It returns Mia's ids.
func mailToMia(d *desk) (ids []string) {
	agent := d.caller(d.server.Agent())
	for _, c := range [][2]string{{"2", ""}, {"3", rawapi.Reject}, {"4", rawapi.Approve}, {"1", ""}} {
		ids = append(ids, strings.TrimPrefix(d.ask("mail", "Write to mia@example.com", `{"to":"mia@example.com","copies":`+c[0]+`}`, c[1]), "/v1/entries/"))
	}
	agent.Do("PUT", "/v1/conversations/c-1/context", `{"customer":"mia@example.com"}`)
	agent.Post("/v1/drafts", `{"tool":"mail","conversationId":"c-2","utterance":"It is mia@example.com","args":{"to":"mia@example.com"}}`).Is(200)
	d.ask("mail", "Write to noor@example.com", `{"to":"noor@example.com","copies":1}`, "")
	return ids
}

func TestNothingOfAnErasedEntryIsLeftInTheLiveData(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		watched := &watchedStore{Store: store}
		d := deskOn(t, &operator{t: t}, watched, mailDesk)
		erased := append(mailToMia(d), "mia@")
		filter := docket.Filter{TenantID: testserver.Tenant, Field: "/to", Equals: "Mia@example.com"}
		// Runs that are stopped early must leave nothing that a whole one cannot find.
		for stopAt := range 4 {
			for range docket.Erase(t.Context(), watched, filter, true, d.server.Now()) {
				if stopAt--; stopAt < 0 {
					break
				}
			}
		}
		for _, err := range docket.Erase(t.Context(), watched, filter, true, d.server.Now()) {
			if err != nil {
				t.Fatal(err)
			}
		}
		left := watched.liveData(t)
		if slices.ContainsFunc(erased, func(text string) bool { return strings.Contains(left, text) }) || !strings.Contains(left, "noor@") {
			t.Errorf("after erasing %q there is\n%s", erased, left)
		}
	})
}

// A laggingStream stores a webhook's body just before each entry is deleted, as the notify function may on AWS.
type laggingStream struct{ docket.Store }

func (s laggingStream) Delete(ctx context.Context, r *docket.Record) (bool, error) {
	key := docket.DocumentKey{TenantID: r.TenantID, Folder: "webhook.2", Name: r.LastWrite().Token}
	if err := s.PutDocument(ctx, docket.Document{DocumentKey: key, Body: []byte(r.EntryID)}); err != nil {
		return false, err
	}
	return s.Store.Delete(ctx, r)
}

func TestEraseDeletesAMessageThatWasQueuedWhileItRan(t *testing.T) {
	store := &watchedStore{Store: memstore.New()}
	d := deskOn(t, &operator{t: t}, store, mailDesk)
	erased := mailToMia(d)
	filter := docket.Filter{TenantID: testserver.Tenant, Field: "/to", Equals: "mia@example.com"}
	for _, err := range docket.Erase(t.Context(), laggingStream{store}, filter, true, d.server.Now()) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if left := store.liveData(t); slices.ContainsFunc(erased, func(id string) bool { return strings.Contains(left, id) }) {
		t.Errorf("after erasing %q there is\n%s", erased, left)
	}
}

func TestEraseListsFirstAndSkipsAWriteThatMayBeUnderWay(t *testing.T) {
	d := openDesk(t, mailDesk)
	claimed := mailToMia(d)[3]
	d.caller(d.server.Agent()).Post("/v1/entries/"+claimed+"/claim", `{"claimToken":"t"}`).Is(200)

	d.run(2, "say what to erase", "erase", "--yes")
	d.run(2, "--user is empty", "erase", "--user", "", "--yes")
	d.run(2, "--conversation is empty", "erase", "--user", "ana", "--conversation", "", "--yes")
	d.run(2, "--equals is empty", "erase", "--field", "/to", "--equals", "\ufeff\r", "--yes")
	d.run(0, "--yes to erase 3 entries", "erase", "--field", "/to", "--equals", "mia@example.com")
	d.run(0, "Exported 5", "export")
	d.run(0, claimed+"  skipped", "erase", "--field", "/to", "--equals", "mia@example.com", "--yes")
	d.run(0, "Exported 2", "export")
}

func TestAnApprovalIsRevokedAndAnUnknownWriteIsSettledFromTheTerminal(t *testing.T) {
	o := openOffice(t)
	unclaimed, begun := o.file("tip", `"args": {"amount": 5}`), o.file("tip", `"args": {"amount": 6}, "claimToken": "t"`)
	o.ana.prints(1, "execution-claimed", "revoke", begun, "--reason", "No")
	o.ana.prints(0, "Revoked "+unclaimed, "revoke", unclaimed, "--reason", "No")
	o.admin.reads([]string{"list", "--unknown"}, begun, "not:"+unclaimed)
	o.admin.run(0, "report", begun, "--outcome", "executed", "--reason", "The bank shows it")
	o.admin.prints(0, "No entries", "list", "--unknown")
}

func TestErasingAPersonLeavesAnothersDraftInTheirConversation(t *testing.T) {
	store := memstore.New()
	d := deskOn(t, &operator{t: t}, store, "tools: [{name: note, drafts: true, schema: {type: object}}, {name: mail, schema: {type: object}}]")
	agent := d.caller(d.server.Agent())
	agent.Post("/v1/entries", `{"tool":"mail","conversationId":"shared","userId":"ana","utterance":"Mail Oslo","args":{"to":"Oslo"}}`).Is(201)
	agent.Post("/v1/drafts", `{"tool":"note","conversationId":"shared","userId":"bo","utterance":"Note Leeds","args":{"city":"Leeds"}}`).Is(200)
	for _, c := range []struct {
		user   string
		drafts int
	}{{"ana", 1}, {"bo", 0}} {
		for _, err := range docket.Erase(t.Context(), store, docket.Filter{TenantID: testserver.Tenant, UserID: c.user}, true, d.server.Now()) {
			if err != nil {
				t.Fatal(err)
			}
		}
		if left, _ := store.ListDocuments(t.Context(), docket.DocumentKey{TenantID: testserver.Tenant, Folder: "draft.1"}, 10); len(left) != c.drafts {
			t.Errorf("after erasing %s there are %d drafts", c.user, len(left))
		}
	}
}
