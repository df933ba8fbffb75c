package slack_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/test/fakeslack"
	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

// A bench is a world whose host posts nothing. The test delivers to an App on the same store, by a clock that only it moves.
type bench struct {
	*world
	app   *slack.App
	clock atomic.Int64
}

func startBench(t *testing.T) *bench {
	t.Parallel()
	cfg, err := config.Parse("docket.yaml", []byte(team))
	if err != nil {
		t.Fatal(err)
	}
	b, silent := &bench{world: &world{t: t, store: memstore.New()}}, *cfg
	silent.Slack = nil
	b.clock.Store(time.Now().UnixNano())
	b.slack, b.Server = fakeslack.Start(t, b.now), testserver.Start(t, testserver.Options{Config: &silent, Store: b.store})
	b.agent = rawapi.Caller{T: t, URL: b.URL, Token: b.Agent()}
	log := slog.New(slog.DiscardHandler)
	svc, err := service.New(service.Options{Config: cfg, Store: b.store, Log: log})
	if err != nil {
		t.Fatal(err)
	}
	pacer := pace.Pacer{Store: b.store, Now: b.now, Sleep: func(_ context.Context, d time.Duration) { b.clock.Add(int64(d)) }}
	b.app = &slack.App{Config: cfg, Service: svc, Pacer: pacer, Log: log, PublicURL: b.URL, APIURL: b.slack.APIURL, Lookup: b.slack.Getenv}
	return b
}

func (b *bench) now() time.Time { return time.Unix(0, b.clock.Load()) }

func (b *bench) fileOne(amount int, order string) (docket.Key, string) {
	filed := b.file(payment(amount, order, ""))
	return docket.Key{TenantID: testserver.Tenant, EntryID: filed.Get("entry.entryId")}, filed.Path()
}

// deliver plays a queue, which offers each message again when it is told to.
func (b *bench) deliver(keys ...docket.Key) {
	b.t.Helper()
	type item struct {
		key docket.Key
		due time.Time
	}
	var queue []item
	for _, key := range keys {
		queue = append(queue, item{key, b.now()})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		slices.SortStableFunc(queue, func(x, y item) int { return x.due.Compare(y.due) })
		b.clock.Store(max(b.clock.Load(), queue[0].due.UnixNano()))
		err := b.app.Update(b.t.Context(), queue[0].key)
		if notYet, waits := errors.AsType[*pace.NotYet](err); waits {
			queue = append(queue, item{queue[0].key, notYet.Until})
		} else if err != nil {
			b.t.Fatal(err)
		}
	}
}

func TestABurstKeepsToTheRateAndLosesNothing(t *testing.T) {
	b := startBench(t)
	var keys []docket.Key
	for i := range 500 {
		key, _ := b.fileOne(inSupport, fmt.Sprint("ORD-", 1000+i))
		keys = append(keys, key)
	}
	// The pause puts the whole burst in line at once.
	b.slack.Fail(fakeslack.Trouble{RetryAfter: 30})
	b.deliver(keys...)
	posted := map[string]int{}
	for _, m := range b.slack.Messages() {
		posted[m.Buttons["approve"]]++
	}
	for _, key := range keys {
		if posted[key.EntryID] != 1 {
			t.Fatalf("an entry has %d messages", posted[key.EntryID])
		}
	}
	for _, key := range keys[:120] {
		b.agent.Post("/v1/entries/"+key.EntryID+"/withdraw", `{"reason":"no longer needed"}`).Is(200)
	}
	b.deliver(keys...)
	if open := slices.DeleteFunc(b.slack.Messages(), func(m fakeslack.Message) bool { return m.Updates > 0 }); len(open) != 380 || b.slack.Limited() > 0 {
		t.Errorf("%d messages were not updated, and %d calls were over the rate", len(open), b.slack.Limited())
	}
}

func TestAPauseInSlackDelaysNoCardOnThePage(t *testing.T) {
	w := start(t)
	w.slack.Fail(slices.Repeat([]fakeslack.Trouble{{RetryAfter: 600}}, 500)...)
	var last string
	for i := range 500 {
		last = w.file(payment(inSupport, fmt.Sprint("ORD-", 1000+i), "")).Path()
	}
	w.onPage("sam", "support").Post(last+"/decide", rawapi.Approve).Is(200)
	if posted := w.slack.Messages(); len(posted) > 0 {
		t.Errorf("Slack took %d messages", len(posted))
	}
}

func TestACardThatSettlesWhileItWaitsIsNotPosted(t *testing.T) {
	b := startBench(t)
	key, path := b.fileOne(inSupport, "ORD-17")
	b.app.Pacer.Sleep = func(context.Context, time.Duration) {
		b.agent.Post(path+"/withdraw", `{"reason":"no longer needed"}`).Is(200)
	}
	if b.deliver(key, key); len(b.slack.Messages()) > 0 {
		t.Errorf("the messages are %+v", b.slack.Messages())
	}
}

func TestRepeatedAndRacingDeliveriesPostOnce(t *testing.T) {
	b := startBench(t)
	key, _ := b.fileOne(inSupport, "ORD-17")
	var racers sync.WaitGroup
	for range 8 {
		racers.Go(func() { _ = b.app.Update(t.Context(), key) })
	}
	racers.Wait()
	if b.deliver(key, key); len(b.slack.Messages()) != 1 || b.slack.Messages()[0].Updates > 0 {
		t.Errorf("the messages are %+v", b.slack.Messages())
	}
}

func TestA429PausesTheChannelForAsLongAsItAsks(t *testing.T) {
	b := startBench(t)
	first, _ := b.fileOne(inSupport, "ORD-17")
	second, _ := b.fileOne(inSupport, "ORD-18")
	elsewhere, _ := b.fileOne(anyTwo, "ORD-19")
	b.slack.Fail(fakeslack.Trouble{RetryAfter: 30})
	for _, key := range []docket.Key{first, second} {
		if notYet, waits := errors.AsType[*pace.NotYet](b.app.Update(t.Context(), key)); !waits || notYet.Until.Sub(b.now()) != 30*time.Second {
			t.Errorf("got %v", notYet)
		}
	}
	if err := b.app.Update(t.Context(), elsewhere); err != nil || len(b.slack.Messages()) != 1 {
		t.Errorf("got %v and %+v", err, b.slack.Messages())
	}
}

func TestOneDestinationThatFailsHoldsUpNoOther(t *testing.T) {
	b := startBench(t)
	key, _ := b.fileOne(named, "ORD-17")
	b.slack.Fail(fakeslack.Trouble{Error: "channel_not_found"})
	if expect(t, fmt.Sprint(b.app.Update(t.Context(), key)), "U0BO: channel_not_found"); len(b.slack.Messages()) != 1 {
		t.Errorf("the messages are %+v", b.slack.Messages())
	}
	if b.deliver(key); len(b.slack.Messages()) != 2 {
		t.Errorf("after the retry, the messages are %+v", b.slack.Messages())
	}
}

func TestADeletedMessageIsLeftDeleted(t *testing.T) {
	b := startBench(t)
	key, path := b.fileOne(inSupport, "ORD-17")
	b.deliver(key)
	b.agent.Post(path+"/withdraw", `{"reason":"no longer needed"}`).Is(200)
	b.slack.Fail(fakeslack.Trouble{Error: "message_not_found"})
	if b.deliver(key, key); len(b.slack.Messages()) != 1 || b.slack.Messages()[0].Updates > 0 {
		t.Errorf("the messages are %+v", b.slack.Messages())
	}
}

func TestTheHostRetriesAFailureAndPostsOnlyItsOwnTenant(t *testing.T) {
	w := start(t)
	w.slack.Fail(fakeslack.Trouble{Error: "not_in_channel"}, fakeslack.Trouble{RetryAfter: 1})
	outsider := rawapi.Caller{T: t, URL: w.URL, Token: w.Token(auth.Identity{TenantID: "other", UserID: "bot", Roles: []api.Role{api.RoleAgent}})}
	outsider.Post("/v1/entries", payment(inSupport, "ORD-99", "")).Is(201)
	w.file(payment(inSupport, "ORD-17", ""))
	if w.slack.Await("C0SUP", "ORD-17"); len(w.slack.Messages()) != 1 {
		t.Errorf("the messages are %+v", w.slack.Messages())
	}
}

func TestAReloadIsRefusedWithoutTheSecrets(t *testing.T) {
	w := start(t)
	cfg, app := *w.config, *w.config.Slack
	app.TokenEnv, app.SigningSecretEnv, cfg.Slack = "NO_TOKEN", "NO_SECRET", &app
	expect(t, fmt.Sprint(w.Reload(testserver.Options{Config: &cfg})), "NO_TOKEN is not set", "NO_SECRET is not set")
}
