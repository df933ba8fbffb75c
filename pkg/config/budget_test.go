package config_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

func TestAnEntryThatIsPrunedAndFiledAgainIsChargedAgain(t *testing.T) {
	d := newDesk(t, `
tools: [{name: pay, schema: {properties: {total: {type: number}}}}]
policies: [{id: day, version: "1", require: StandingOrder, budgets: [{sum: value.total, max: 100, window: 24h}]}]`)
	const call = `"conversationId": "c", "args": {"total": 100}`
	first := d.file("pay", call)
	if _, err := d.gate.Report(t.Context(), bot, first.EntryID, docket.Report{Outcome: docket.Executed}); err != nil {
		t.Fatal(err)
	}
	d.now = d.now.Add(time.Second)
	for _, err := range docket.Prune(t.Context(), d.store, "acme", d.now, d.now) {
		d.want("pruning", err, "<nil>")
	}
	d.want("the same call", d.outcome("pay", call), "held: budget")
}

// slowStore lets time pass between a filing's own time and its turn at the budget.
type slowStore struct {
	docket.Store
	clock *atomic.Int64
}

func (s slowStore) GetDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	s.clock.Add(int64(15 * time.Millisecond))
	runtime.Gosched()
	return s.Store.GetDocument(ctx, key)
}

func TestAnAuditOfTheRecordsAgreesWithTheBudget(t *testing.T) {
	c := parse(t, `{tools: [{name: "*"}], policies: [{id: p, version: "1", require: StandingOrder, budgets: [{max: 20, window: 2s}]}]}`)
	var clock atomic.Int64
	cfg := c.Gate()
	cfg.Store, cfg.Now = slowStore{memstore.New(), &clock}, func() time.Time { return time.Unix(1e9, clock.Load()) }
	cfg.Authorize = func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return true, nil }
	gate, err := docket.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	var filers sync.WaitGroup
	for i := range 100 {
		filers.Go(func() {
			for j := range 5 {
				turn, p, _ := c.Propose(bot, &api.FileRequest{Tool: "pay", ConversationID: fmt.Sprint(i, " ", j)})
				if _, err := gate.File(t.Context(), turn, p); err != nil {
					t.Error(err)
				}
			}
		})
	}
	filers.Wait()
	var approvals []time.Time
	for r := range docket.Export(t.Context(), cfg.Store, "acme", gate.Now()) {
		if r.Status == docket.Approved {
			approvals = append(approvals, r.DecidedAt.Time())
		}
	}
	slices.SortFunc(approvals, time.Time.Compare)
	for i := 20; i < len(approvals); i++ {
		if apart := approvals[i].Sub(approvals[i-20]); apart < 2*time.Second {
			t.Fatalf("21 approvals lie within %s", apart)
		}
	}
	if len(approvals) == 0 {
		t.Error("nothing was approved")
	}
}
