package web_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/docket/sqlstore"
)

// In a ledger, every thousandth entry is a payment to rareWord, from the newest on. The others go to commonWord.
const commonWord, rareWord = "Acme", "Zenith"

func memory(testing.TB) docket.Store { return memstore.New() }

func sqlite(t testing.TB) docket.Store {
	t.Helper()
	store, err := sqlstore.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "docket.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() }) // Its folder is about to be removed.
	return store
}

// startLedger starts a service with so many payments that ana has rejected. Two are filed, and the rest are copies, each a second older.
func startLedger(t testing.TB, open func(testing.TB) docket.Store, size int) *service {
	t.Helper()
	store := open(t)
	s := startServiceWith(t, testserver.Options{Store: store})
	original := func(vendor string) *docket.Record {
		id := s.file(payment(vendor, "5"))
		s.decide(s.Reviewer("ana"), id, api.Reject, "")
		r, err := store.Get(t.Context(), docket.Key{TenantID: testserver.Tenant, EntryID: id})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	common, rare := original(commonWord), original(rareWord)
	var writers errgroup.Group
	writers.SetLimit(128)
	for age := 2; age < size; age++ {
		r := *map[bool]*docket.Record{false: common, true: rare}[age%1000 == 0]
		sworn := *r.Affidavit
		sworn.CreatedAt = affidavit.At(r.FiledAt.Time().Add(-time.Duration(age) * time.Second))
		r.EntryID, r.Affidavit, r.FiledAt, r.Sequence = uuid.NewString(), &sworn, sworn.CreatedAt, sworn.CreatedAt.Time().UnixMicro()
		writers.Go(func() error {
			_, err := store.Create(t.Context(), &r)
			return err
		})
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	return s
}

// rationPages holds back each page of the audit until the test allows it with allowPages.
// It also stops the page's clock, so that no poll takes a page that was meant for the search.
func (p *tab) rationPages() {
	p.t.Helper()
	eval[chromedp.Void](p, `{
		const send = fetch, waiting = [], stopped = performance.now();
		performance.now = () => stopped;
		let allowed = 0;
		window.allowPages = n => { for (allowed += n; allowed > 0 && waiting.length > 0; allowed--) waiting.shift()() };
		window.fetch = async (path, init) => {
			if (path.startsWith('/v1/entries?')) await new Promise(go => { waiting.push(go); allowPages(0) });
			return send(path, init);
		};
	}`)
}

func (p *tab) allowPages(n int) {
	p.t.Helper()
	eval[chromedp.Void](p, `allowPages(%d)`, n)
}

func (p *tab) counts(text string) {
	p.t.Helper()
	p.until(`document.querySelector('#count')?.textContent === %q`, text)
}

func TestALongSearchShowsRowsAndProgressAsItGoesAndCanBeStoppedAndResumed(t *testing.T) {
	s := startLedger(t, memory, 5000)
	p := s.openAudit()
	p.rationPages()

	p.paste("#search", rareWord)
	p.allowPages(1)
	p.counts("1 found so far, in 851 searched")
	p.hasRows(1)
	p.allowPages(1)
	p.counts("2 found so far, in 1,702 searched")
	p.click("#stop")
	p.counts("2 found in the newest 1,702")
	// The page that was on its way is thrown away, and is asked for again.
	p.click("#count-all")
	p.allowPages(2)
	p.counts("3 found so far, in 2,553 searched")
	p.allowPages(3)
	p.counts("5 found")
	p.hasRows(5)

	// A word that nearly every entry has fills the screen, and the rest is only counted.
	p.paste("#search", commonWord)
	p.allowPages(2)
	p.counts("250 found so far, in 251 searched")
	p.hasRows(50)
	p.click("#stop")
	p.click("#count-all")
	p.allowPages(2)
	p.counts("450 found so far, in 451 searched")
	p.click("#more")
	p.allowPages(1000)
	p.counts("4,995 found")
	p.hasRows(100)
}

// BenchmarkSearch times, in the browser, a search of 100,000 entries in SQLite: until its first row, until
// a press of Stop has ended it, and then until the count is whole.
func BenchmarkSearch(b *testing.B) {
	p := startLedger(b, sqlite, 100_000).openAudit()
	for _, search := range []struct{ word, count string }{{rareWord, "100 found"}, {commonWord, "99,900 found"}} {
		b.Run(search.word, func(b *testing.B) {
			var first, stopped, whole float64
			for b.Loop() {
				p.visit("#/audit?userId=nobody&from=2999-01-01")
				p.counts("0 found")
				took, err := chromedp.Run(p.ctx, chromedp.Evaluate[[]float64](fmt.Sprintf(`(async () => {
					const find = selector => document.querySelector(selector);
					const timed = async (act, done) => {
						const start = performance.now();
						for (act(); !done(); ) await new Promise(later => setTimeout(later, 5));
						return performance.now() - start;
					};
					return [
						await timed(() => location.hash = '#/audit?q=%s', () => find('.row') && find('#stop')),
						await timed(() => find('#stop').click(), () => find('#count-all')),
						await timed(() => find('#count-all').click(), () => !find('#stop, #count-all')),
					];
				})()`, search.word), chromedp.EvalAwaitPromise))
				if err != nil {
					b.Fatal(err)
				}
				p.counts(search.count)
				first, stopped, whole = first+took[0], stopped+took[1], whole+took[2]
			}
			b.ReportMetric(first/float64(b.N), "ms/first-row")
			b.ReportMetric(stopped/float64(b.N), "ms/stop")
			b.ReportMetric(whole/float64(b.N), "ms/count")
			b.ReportMetric(0, "ns/op")
		})
	}
}
