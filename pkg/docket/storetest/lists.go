package storetest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

var (
	ana     = docket.Reviewer{UserID: "ana"}
	bo      = docket.Reviewer{UserID: "bo"}
	finance = docket.Reviewer{Group: "finance"}
)

// list follows q to its end.
func (s suite) list(q docket.Query) (all []*docket.Record) {
	s.Helper()
	for {
		page, next, err := s.store.List(s.Context(), q)
		if s.must(err); len(page) > cmp.Or(q.Limit, docket.MaxPageSize) || next != "" && next == q.After {
			s.Fatalf("List(%+v) returned %d records and next %q", q, len(page), next)
		}
		if all, q.After = append(all, page...), next; next == "" {
			return all
		}
	}
}

func (s suite) wantList(q docket.Query, want ...*docket.Record) {
	s.Helper()
	describe := func(records []*docket.Record) (lines []string) {
		for _, r := range records {
			lines = append(lines, fmt.Sprintf("%q %s %s, version %d", r.TenantID, r.Position(), r.Status, r.Version()))
		}
		return lines
	}
	eventually(s, fmt.Sprintf("List(%+v)", q), describe(want), func() []string { return describe(s.list(q)) })
}

// wantMatches checks q against what Query.Matches picks from records, which are in filing order.
func (s suite) wantMatches(q docket.Query, records []*docket.Record) {
	s.Helper()
	want := slices.DeleteFunc(slices.Clone(records), func(r *docket.Record) bool { return !q.Matches(r) })
	if q.Descending {
		slices.Reverse(want)
	}
	s.wantList(q, want...)
}

// everyWayTo returns a query for r by each filter that a store is likely to index.
func everyWayTo(r *docket.Record) []docket.Query {
	return []docket.Query{
		{TenantID: r.TenantID},
		{TenantID: r.TenantID, Statuses: []docket.Status{r.Status}},
		{TenantID: r.TenantID, ConversationID: r.ConversationID},
		{TenantID: r.TenantID, Audience: r.Audience()},
	}
}

// createVaried stores a record in every state for every kind of audience.
func (s suite) createVaried() (records []*docket.Record) {
	audiences := []func(*docket.Record){
		func(*docket.Record) {},
		func(r *docket.Record) { r.Reviewer = finance },
		func(r *docket.Record) { r.Reviewer = docket.Reviewer{UserID: finance.Group} },
		func(r *docket.Record) {
			r.Requirement = docket.Requirement{Kind: docket.MultiParty, Approvers: []string{ana.UserID, bo.UserID}, Required: 2}
		},
		func(r *docket.Record) { r.Blocked = &api.Blocked{Code: docket.ErrCoverageRefused} },
	}
	for _, address := range audiences {
		for state := range 7 {
			r := pending(tenant, len(records))
			r.ConversationID = lookalikes[len(records)%3]
			address(r)
			approved := settled(r, docket.Approved)
			records = append(records, s.create([]*docket.Record{
				r, approved, reported(approved, docket.Executed), reported(approved, docket.Failed),
				settled(r, docket.Rejected), settled(r, docket.Expired), settled(r, docket.Withdrawn),
			}[state]))
		}
	}
	return records
}

func (s suite) listsFilter() {
	records := s.createVaried()
	for _, q := range []docket.Query{
		{},
		{Statuses: []docket.Status{docket.Pending}},
		{Statuses: []docket.Status{docket.Approved}},
		{Statuses: []docket.Status{docket.Expired, docket.Pending, docket.Expired}},
		{Statuses: []docket.Status{docket.Approved}, Execution: docket.Unexecuted},
		{Statuses: []docket.Status{docket.Rejected}, Execution: docket.Unexecuted},
		{Execution: docket.Failed},
		{ConversationID: "a"},
		{ConversationID: "a", Statuses: []docket.Status{docket.Pending}},
		{ConversationID: "A", Audience: []docket.Reviewer{ana}},
		{ConversationID: "no such conversation"},
		{Audience: []docket.Reviewer{bo}},
		{Audience: []docket.Reviewer{finance}, Statuses: []docket.Status{docket.Pending}},
		{Audience: []docket.Reviewer{ana, bo, ana}, Statuses: []docket.Status{docket.Pending}},
		{Audience: []docket.Reviewer{ana}, Statuses: []docket.Status{docket.Rejected, docket.Withdrawn}},
	} {
		q.TenantID = tenant
		s.wantMatches(q, records)
	}
	s.wantList(docket.Query{TenantID: "no such tenant"})
	s.wantList(docket.Query{})
}

func (s suite) listsPage() {
	records := s.createVaried()
	for _, q := range []docket.Query{
		{Limit: 7},
		{Limit: 1, Statuses: []docket.Status{docket.Pending}},
		{Limit: 5, ConversationID: "a"},
		{Limit: 8, Audience: []docket.Reviewer{ana, finance}},
	} {
		for _, q.Descending = range []bool{false, true} {
			q.TenantID = tenant
			s.wantMatches(q, records)
		}
	}
}

func (s suite) listAfterPrefix() {
	first, second, third := s.create(pending(tenant, 1)), s.create(pending(tenant, 2)), s.create(pending(tenant, 3))
	moment, _, _ := strings.Cut(second.Position(), ".")
	for _, q := range everyWayTo(second) {
		q.After = moment
		s.wantList(q, second, third)
		q.Descending = true
		s.wantList(q, first)
	}
}

func (s suite) fullPage() {
	var records []*docket.Record
	// The gate asks for one more than a page, to learn whether another follows.
	for n := range docket.MaxPageSize + 2 {
		records = append(records, s.create(pending(tenant, n)))
	}
	s.wantList(docket.Query{TenantID: tenant, Limit: docket.MaxPageSize + 1}, records...)
}

func (s suite) listsFollow() {
	r := s.create(pending(tenant, 1))
	approved := settled(r, docket.Approved)
	for _, next := range []*docket.Record{approved, reported(approved, docket.Executed)} {
		r = s.update(r, next)
		for _, q := range append(everyWayTo(r),
			docket.Query{TenantID: tenant, Statuses: []docket.Status{docket.Pending}},
			docket.Query{TenantID: tenant, Statuses: []docket.Status{docket.Pending}, Audience: r.Audience()},
			docket.Query{TenantID: tenant, Statuses: []docket.Status{docket.Approved}, Audience: r.Audience()},
			docket.Query{TenantID: tenant, Execution: docket.Unexecuted},
		) {
			s.wantMatches(q, []*docket.Record{r})
		}
	}
}
