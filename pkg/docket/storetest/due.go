package storetest

import (
	"fmt"
	"time"

	"github.com/docket/docket/pkg/docket"
)

// eachDue follows Due to its end, in pages of three.
func (s suite) eachDue(now time.Time, visit func(docket.Key)) {
	s.Helper()
	const limit = 3
	for cursor := ""; ; {
		keys, next, err := s.store.Due(s.Context(), now, cursor, limit)
		if s.must(err); len(keys) > limit || next != "" && next == cursor {
			s.Fatalf("Due after %q returned %d keys and next %q", cursor, len(keys), next)
		}
		for _, key := range keys {
			visit(key)
		}
		if cursor = next; cursor == "" {
			return
		}
	}
}

func (s suite) wantDue(now time.Time, records ...*docket.Record) {
	s.Helper()
	want := map[docket.Key]int{}
	for _, r := range records {
		want[r.Key()] = 1
	}
	eventually(s, fmt.Sprint("times that each key is due at ", now), want, func() map[docket.Key]int {
		got := map[docket.Key]int{}
		s.eachDue(now, func(key docket.Key) { got[key]++ })
		return got
	})
}

func (s suite) dueFinds() {
	first, second := s.create(pending(tenant, 1)), s.create(pending("other", 2))
	s.create(settled(pending(tenant, 0), docket.Approved))
	warning, _ := first.DueAt()
	s.wantDue(warning.Add(-time.Millisecond))
	s.wantDue(warning, first)

	warned := s.update(first, after(first, docket.ChangeWarned))
	deadline := warned.ExpiresAt.Time()
	s.wantDue(deadline.Add(-time.Millisecond), second)
	s.wantDue(deadline, warned, second)

	s.update(warned, settled(warned, docket.Expired))
	s.wantDue(deadline, second)
}

func (s suite) duePages() {
	var records []*docket.Record
	waiting := map[docket.Key]*docket.Record{}
	for n := range 30 {
		r := pending(lookalikes[n%len(lookalikes)], n)
		// Deadlines that tie are what a cursor gets wrong.
		r.FiledAt, r.ExpiresAt = pending(tenant, n%2).FiledAt, pending(tenant, n%2).ExpiresAt
		records, waiting[r.Key()] = append(records, s.create(r)), r
	}
	now := epoch.Add(time.Hour)
	s.wantDue(now, records...)
	s.eachDue(now, func(key docket.Key) {
		if r, ok := waiting[key]; ok {
			s.update(r, settled(r, docket.Expired))
			delete(waiting, key)
		}
	})
	if len(waiting) > 0 {
		s.Errorf("one pass missed %d of %d records", len(waiting), len(records))
	}
}
