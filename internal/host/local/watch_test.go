package local_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

func watchFrame(ids ...string) string {
	frame, _ := json.Marshal(api.ClientFrame{Action: api.ActionWatch, ID: "w", DocketIDs: ids})
	return string(frame)
}

func (o office) agent() rawapi.Caller { return o.bearer(o.Agent()) }

func (o office) approve(id string) {
	o.t.Helper()
	o.person("ana").Post("/v1/entries/"+id+"/decide", rawapi.Approve).Is(200)
}

func TestAnAgentHearsOfTheEntriesThatItWatchesAndOfNoOther(t *testing.T) {
	o := open(t, nil)
	watched, other := o.file(rawapi.Refund("400")), o.file(rawapi.Refund("401"))
	bot := o.agent().Connect()
	bot.Send(watchFrame(strings.ToUpper(watched), "nonsense")).Next().
		Has("type", "watching", "id", "w", "docketIds", `["`+watched+`"]`, "missing", `["nonsense"]`)
	o.approve(other)
	o.approve(watched)
	bot.Next().Has("type", "notice", "docketId", watched, "version", "2", "notification.to", "approved")
	o.agent().Post("/v1/entries/"+watched+"/report", `{"outcome":"executed"}`).Is(200)
	bot.Next().Has("docketId", watched, "notification.execution", "executed")
}

func TestAWatchThatComesLateIsToldAtOnce(t *testing.T) {
	o := open(t, nil)
	id := o.file(rawapi.Refund("400"))
	o.approve(id)
	o.agent().Post("/v1/entries/"+id+"/claim", `{"claimToken":"a-token-of-this-claim"}`).Is(200)
	bot := o.agent().Connect()
	bot.Send(watchFrame(id)).Next().Has("type", "watching")
	bot.Next().Has("type", "notice", "version", "3", "notification.to", "approved", "notification.execution", "unexecuted")
}

// An interruptedStore does something once, just after its next read of an entry.
type interruptedStore struct {
	docket.Store
	afterGet *atomic.Pointer[func()]
}

func (s interruptedStore) Get(ctx context.Context, key docket.Key) (*docket.Record, error) {
	r, err := s.Store.Get(ctx, key)
	if do := s.afterGet.Swap(nil); do != nil {
		(*do)()
	}
	return r, err
}

func TestADecisionThatRacesAWatchIsNotMissed(t *testing.T) {
	store := interruptedStore{memstore.New(), new(atomic.Pointer[func()])}
	o := open(t, store)
	id, bot := o.file(rawapi.Refund("400")), o.agent().Connect()
	store.afterGet.Store(new(func() { o.approve(id) }))
	bot.Send(watchFrame(id)).Send(`{"action":"ping"}`).Next().Has("type", "watching")
	bot.Next().Has("type", "notice", "notification.to", "approved")
}

func TestOnlyWhatCanBeReadCanBeWatched(t *testing.T) {
	o := open(t, nil)
	id := o.file(rawapi.Refund("400"))
	cy := o.person("cy").Connect()
	stranger := o.bearer(o.Token(auth.Identity{TenantID: "other", UserID: "bot", Roles: []api.Role{api.RoleAgent}})).Connect()
	for _, socket := range []*rawapi.Socket{cy, stranger} {
		socket.Send(watchFrame(id)).Next().Has("docketIds", "[]", "missing.0", id)
	}
	o.approve(id)
	o.heardNothing(cy, "cy")
}

func TestAnAgentWithAPersonsIDGetsNoneOfTheirFrames(t *testing.T) {
	// Listed agents may watch each other's entries.
	cfg := exampleconfig.Load()
	cfg.Agents = []config.Agent{{ID: "support-bot"}, {ID: "ana"}}
	o := office{testserver.Start(t, testserver.Options{Config: cfg}), t}
	namesake := o.bearer(o.Token(auth.Identity{UserID: "ana", Groups: []string{"finance"}, Roles: []api.Role{api.RoleAgent}})).Connect()
	id, marker := o.file(rawapi.Refund("400")), o.file(rawapi.Refund("401"))
	o.file(rawapi.Refund("5000"))
	namesake.Send(syncFrame).Next().Has("type", "error", "code", "forbidden")
	namesake.Send(`{"action":"decide","docketId":"`+id+`","decision":"approve"}`).Next().Has("type", "error", "code", "forbidden")
	namesake.Send(watchFrame(marker)).Next().Has("type", "watching")
	o.approve(id)
	o.approve(marker)
	namesake.Next().Has("docketId", marker)
}

func TestAWatchOfTooManyEntriesIsRefused(t *testing.T) {
	var ids []string
	for i := range 501 {
		ids = append(ids, fmt.Sprint(i))
	}
	bot := open(t, nil).agent().Connect()
	bot.Send(watchFrame(ids...)).Next().Has("type", "error", "id", "w", "code", "too-large")
	bot.Send(watchFrame(ids[1:]...)).Next().Has("type", "watching", "missing.#", "500")
}

func TestAWatchHearsOfADecisionByAnotherHostOnTheSameStore(t *testing.T) {
	store := memstore.New()
	here, there := open(t, store), open(t, store)
	id, bot := here.file(rawapi.Refund("400")), here.agent().Connect()
	bot.Send(watchFrame(id)).Next().Has("type", "watching")
	there.approve(id)
	// This write has no notice, and must not hide the one before it.
	here.agent().Post("/v1/entries/"+id+"/claim", `{"claimToken":"a-token-of-this-claim"}`).Is(200)
	bot.Next().Has("type", "notice", "notification.to", "approved")
}

func TestAHandOverIsToldToBothAudiencesAndTheProposer(t *testing.T) {
	o := open(t, nil)
	id := o.file(rawapi.Refund("400", `"reviewerUserId":"bo"`))
	ana, bo, cy := o.person("ana").Connect(), o.person("bo").Connect(), o.person("cy", "finance").Connect()
	o.person("bo").Post("/v1/entries/"+id+"/refer", `{"reviewerGroup":"finance","reason":"away"}`).Is(200)
	cy.Next().Has("type", "card", "docketId", id, "version", "2", "reviewerGroup", "finance")
	for _, socket := range []*rawapi.Socket{ana, bo, cy} {
		socket.Next().Has("type", "rerouted", "docketId", id, "version", "2",
			"activity.kind", "referred", "activity.by", "bo", "activity.before.0.userId", "bo", "activity.after.0.group", "finance")
	}
}
