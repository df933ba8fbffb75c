package bench

import (
	"flag"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/sqlstore"
	"github.com/docket/docket/pkg/tool"
)

const refundsYAML = `
tools:
  - {name: issue_refund, entityType: Refund, operation: create, fields: [{name: orderId, kind: text}, {name: amount, kind: number}]}
policies:
  - id: small
    version: "1"
    when: value.amount > 0 && value.amount <= 50
    require: StandingOrder
    budgets: [{sum: value.amount, max: 100000000, per: userId, window: 24h}]
  - {id: rest, version: "1", require: ReviewerConfirmation, escalate: [{after: 1m, reviewerGroup: finance}]}
`

// A ledger is a SQLite store of one tenant's refunds, with a clock of its own.
type ledger struct {
	library
	b     *testing.B
	path  string
	ahead atomic.Int64
}

var entries = flag.Int("entries", 100_000, "how many entries the larger store of BenchmarkScale and BenchmarkHistory has")

// BenchmarkScale times the gate's main calls on two SQLite stores, one with ten times the settled
// entries of the other. It takes turns between the two, so that both meet the same machine.
func BenchmarkScale(b *testing.B) {
	ledgers := []*ledger{newLedger(b).fill(*entries / 10), newLedger(b).fill(*entries)}
	took := []map[string][]time.Duration{{}, {}}
	for range 40 {
		for i, l := range ledgers {
			l.round(func(call string, do func() error) {
				start := time.Now()
				err := do()
				took[i][call] = append(took[i][call], time.Since(start))
				check(b, err)
			})
		}
	}
	figures := map[string]float64{}
	for call := range took[0] {
		small, large := percentile(took[0][call], 0.5), percentile(took[1][call], 0.5)
		figures[call+"-ms"], figures[call+"-against-a-tenth"] = milliseconds(large), float64(large)/float64(small)
	}
	smallTime, smallBytes := ledgers[0].search()
	largeTime, largeBytes := ledgers[1].search()
	figures["search-ms"], figures["search-against-a-tenth"] = milliseconds(largeTime), float64(largeTime)/float64(smallTime)
	figures["search-heap-against-a-tenth"] = float64(largeBytes) / float64(smallBytes)
	report(b, figures)
}

// search looks through every entry for a word that none has. It returns the time, and the most memory that was live between two pages.
func (l *ledger) search() (took time.Duration, peakBytes uint64) {
	filter, live := docket.Filter{TenantID: tenant, Search: "nowhere"}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	runtime.GC()
	for start, paging := time.Now(), (docket.Paging{}); ; {
		page, err := l.List(l.b.Context(), filter, paging)
		check(l.b, err)
		metrics.Read(live)
		peakBytes = max(peakBytes, live[0].Value.Uint64())
		if paging.Cursor = page.Cursor; page.Cursor == "" {
			return time.Since(start), peakBytes
		}
	}
}

func newLedger(b *testing.B) *ledger {
	path := filepath.Join(b.TempDir(), "docket.db")
	store, err := sqlstore.OpenSQLite(b.Context(), path)
	check(b, err)
	b.Cleanup(func() { check(b, store.Close()) })
	cfg, err := config.Parse("docket.yaml", []byte(refundsYAML))
	check(b, err)
	l := &ledger{b: b, path: path}
	l.library = newLibrary(b, cfg, store, func() time.Time { return time.Now().Add(time.Duration(l.ahead.Load())) })
	return l
}

func (l *ledger) fill(size int) *ledger {
	var filed atomic.Int64
	load(l.b, size, 128, func() error {
		n := filed.Add(1)
		user := fmt.Sprint("user-", n%101)
		if n%10 == 0 {
			return l.fileSmall(user)
		}
		r, err := l.file(user, "400")
		if err != nil {
			return err
		}
		return l.approve(user, r)
	})
	return l
}

func (l *ledger) file(user, amount string) (*docket.Record, error) {
	turn, p, err := l.cfg.Propose(bot, &api.FileRequest{
		Tool: "issue_refund", ConversationID: fmt.Sprint("c-", lastReview.Add(1)), UserID: user, Utterance: "Refund " + amount + " on ORD-17",
		Call: tool.Call{Args: map[string]affidavit.Value{"orderId": affidavit.Text("ORD-17"), "amount": affidavit.MustParseValue(amount)}},
	})
	if err != nil {
		return nil, err
	}
	filing, err := l.File(l.b.Context(), turn, p)
	return filing.Record, err
}

func (l *ledger) approve(user string, r *docket.Record) error {
	_, err := l.Decide(l.b.Context(), member(user), r.EntryID, docket.Review{Decision: docket.Approve})
	return err
}

// round files 100 entries, decides half, lists the rest, escalates them, and sweeps them away.
func (l *ledger) round(timed func(call string, do func() error)) {
	const user, left = "user-7", 50
	from, filed := l.Now(), make([]*docket.Record, 2*left)
	for i := range filed {
		timed("file", func() (err error) { filed[i], err = l.file(user, "400"); return err })
	}
	for _, r := range filed[:left] {
		timed("decide", func() error { return l.approve(user, r) })
		timed("budget", func() error { return l.fileSmall("user-8") })
	}
	expect := func(n int, err error) error {
		if err == nil && n != left {
			return fmt.Errorf("%d entries, want %d", n, left)
		}
		return err
	}
	for call, filter := range map[string]docket.Filter{
		"inbox":  {TenantID: tenant, Statuses: []docket.Status{docket.Pending}, Audience: access.Addresses(user, []string{"finance"})},
		"filter": {TenantID: tenant, UserID: "user-8", ToolName: "issue_refund", From: from},
	} {
		timed(call, func() error {
			page, err := l.List(l.b.Context(), filter, docket.Paging{Limit: left})
			return expect(len(page.Records), err)
		})
	}
	l.ahead.Add(int64(time.Minute))
	timed("escalate", func() error {
		swept, err := l.Sweep(l.b.Context())
		return expect(swept.Escalated, err)
	})
	l.ahead.Add(int64(time.Hour))
	timed("sweep", func() error {
		swept, err := l.Sweep(l.b.Context())
		return expect(swept.Expired, err)
	})
}
