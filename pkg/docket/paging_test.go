package docket_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func (g *rig) fileMany(n int) (ids []string) {
	g.store.bulk = true
	for i := range n {
		ids = append(ids, g.file(strconv.Itoa(i)))
	}
	return ids
}

func wantPages(t *testing.T, want []string, read func(docket.Paging) (docket.Page, error)) {
	t.Helper()
	for limit := 1; limit <= len(want)+1; limit++ {
		var got []string
		for paging, more := (docket.Paging{Limit: limit}), true; more; more = paging.Cursor != "" {
			page := must(read(paging))
			for _, r := range page.Records {
				got = append(got, r.EntryID)
			}
			if paging.Cursor = page.Cursor; len(page.Records) > limit || len(got) > len(want) {
				t.Fatalf("pages of %d gave too much: %v", limit, got)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("pages of %d gave %v, want %v", limit, got, want)
		}
	}
}

func TestPagesOfAnySizeGiveEachEntryOnceInOrder(t *testing.T) {
	g := newRig(t)
	overdue := g.file("100")
	g.pass(docket.DefaultTTL)
	ids := g.fileMany(6)
	must(g.decide("ana", ids[0], approve))
	must(g.decide("ana", ids[2], reject))
	must(g.decide("ana", ids[4], approve))
	list := func(filter docket.Filter) func(docket.Paging) (docket.Page, error) {
		filter.TenantID = tenant
		return func(paging docket.Paging) (docket.Page, error) { return g.List(t.Context(), filter, paging) }
	}

	wantPages(t, append([]string{overdue}, ids...), list(docket.Filter{}))
	wantPages(t, []string{ids[5], ids[3], ids[1]}, list(docket.Filter{Statuses: []docket.Status{docket.Pending}, NewestFirst: true}))
	wantPages(t, []string{overdue}, list(docket.Filter{Statuses: []docket.Status{docket.Expired}}))
	wantPages(t, []string{ids[1], ids[3], ids[5], ids[0], ids[4]}, func(paging docket.Paging) (docket.Page, error) {
		return g.Open(t.Context(), tenant, "c-1", paging)
	})
	wantEqual(t, "the stored status after listing", g.stored(overdue).Status, docket.Pending)
}

func TestASweepWarnsOnceAndThenExpires(t *testing.T) {
	g := newRig(t)
	id := g.file("40")
	for _, tick := range []struct {
		after time.Duration
		want  docket.Swept
	}{{7 * time.Minute, docket.Swept{}}, {time.Minute, docket.Swept{Warned: 1}}, {time.Minute, docket.Swept{}}, {time.Minute, docket.Swept{Expired: 1}}} {
		g.pass(tick.after)
		wantEqual(t, "the sweep", must(g.Sweep(t.Context())), tick.want)
	}
	wantEqual(t, "the notice", g.stored(id).Notification().Kind, api.NoticeExpired)
}

func TestASweepGoesThroughEveryPageAndPastAFailingEntry(t *testing.T) {
	g := newRig(t)
	g.store.failing = g.fileMany(250)[3]
	g.pass(docket.DefaultTTL)
	swept, err := g.Sweep(t.Context())
	wantEqual(t, "the sweep", swept, docket.Swept{Expired: 249, Failed: 1})
	wantEqual(t, "the error being the store's", errors.Is(err, errStore), true)

	g.store.failing = ""
	wantEqual(t, "the next sweep", must(g.Sweep(t.Context())), docket.Swept{Expired: 1})
}

func FuzzACursorIsRefusedOrGivesAnOrderedPage(f *testing.F) {
	for _, seed := range []string{"", "x", "\x00", "cDA2NWFhNDg4NmYwNDAwLjAwMDAwMDAwLTAwMDAtODAwMC04MDAwLTAwMDAwMDAwMDAwMA"} {
		f.Add(seed, 2)
	}
	f.Fuzz(func(t *testing.T, cursor string, limit int) {
		g := newRig(t)
		ids := g.fileMany(3)
		page, err := g.Open(t.Context(), tenant, "c-1", docket.Paging{Cursor: cursor, Limit: limit})
		if err != nil {
			wantRefusal(t, err, docket.ErrInvalidRequest)
		}
		for i, r := range page.Records {
			wantEqual(t, "the entry", r.EntryID, ids[slices.Index(ids, page.Records[0].EntryID)+i])
		}
	})
}
