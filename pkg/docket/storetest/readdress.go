package storetest

import (
	"fmt"
	"time"

	"github.com/docket/docket/pkg/docket"
)

var cy = docket.Reviewer{UserID: "cy"}

// addressed returns the version that follows r, with another audience.
func addressed(r *docket.Record, to ...docket.Reviewer) *docket.Record {
	next := after(r, docket.ChangeVoted)
	next.Reviewer, next.Requirement = to[0], docket.Requirement{Kind: docket.ReferralRequired}
	if len(to) > 1 {
		next.Requirement = docket.Requirement{Kind: docket.MultiParty, Required: 1}
		for _, reviewer := range to {
			next.Requirement.Approvers = append(next.Requirement.Approvers, reviewer.UserID)
		}
	}
	return next
}

// wantInboxes checks that records, which are all that the store holds, are in their own inboxes and no other.
func (s suite) wantInboxes(records ...*docket.Record) {
	s.Helper()
	for _, audience := range [][]docket.Reviewer{{ana}, {bo}, {cy}, {finance}, {ana, bo, cy}} {
		s.wantMatches(docket.Query{TenantID: tenant, Audience: audience}, records)
		s.wantMatches(docket.Query{TenantID: tenant, Audience: audience, Statuses: []docket.Status{docket.Pending}}, records)
	}
}

func (s suite) inboxesFollow() {
	r, bystander := s.create(pending(tenant, 1)), s.create(addressed(pending(tenant, 2), ana, bo))
	for _, audience := range [][]docket.Reviewer{{finance}, {bo, cy}, {ana, bo}, {bo}} {
		r = s.update(r, addressed(r, audience...))
		s.wantStored(r)
		s.wantInboxes(r, bystander)
	}
}

func (s suite) writesFollow() {
	for n, audience := range [][]docket.Reviewer{{finance}, {bo, cy}} {
		r := s.create(pending(tenant, n))
		r = s.update(r, addressed(r, audience...))
		r = s.update(r, after(r, docket.ChangeWarned))
		s.wantInboxes(r)
		r = s.update(r, settled(r, docket.Approved))
		r = s.update(r, reported(r, docket.Executed))
		s.wantInboxes(r)
		s.wantDelete(true, r)
		s.wantInboxes()
	}
}

func (s suite) readdressIsGuarded() {
	first := s.create(pending(tenant, 1))
	second := s.update(first, after(first, docket.ChangeWarned))
	rejected := settled(first, docket.Rejected)
	refiled := after(pending(tenant, 2), docket.ChangeWarned)
	refiled.EntryID = first.EntryID
	for _, stale := range []*docket.Record{first, rejected, refiled, pending(tenant, 3)} {
		s.wantUpdate(false, stale, addressed(stale, finance))
		s.wantUpdate(false, stale, addressed(stale, bo, cy))
	}
	s.wantStored(second)
	s.wantInboxes(second)
}

func (s suite) readdressMovesDue() {
	r := s.create(pending(tenant, 1))
	next := addressed(r, bo, cy)
	next.Writes[len(next.Writes)-1].Change = docket.ChangeWarned
	s.update(r, next)
	s.wantDue(next.ExpiresAt.Time().Add(-time.Millisecond))
	s.wantDue(next.ExpiresAt.Time(), next)
}

func (s suite) racingReaddresses() {
	var kept []*docket.Record
	for round := range rounds {
		read := s.create(addressed(pending(tenant, round), ana, bo))
		var results [racers]*docket.Record
		winner := s.soleWinner(s.race(func(racer int) (bool, error) {
			switch (racer + round) % racers {
			case 0:
				return s.store.Delete(s.Context(), read)
			case 1:
				results[racer] = settled(read, docket.Rejected)
				return s.store.Update(s.Context(), read, results[racer])
			}
			results[racer] = addressed(read, [][]docket.Reviewer{{finance}, {bo, cy}, {cy, {UserID: fmt.Sprint(racer)}}}[racer%3]...)
			return s.store.Update(s.Context(), read, results[racer])
		}))
		if results[winner] != nil {
			s.wantStored(results[winner])
			kept = append(kept, results[winner])
		}
	}
	s.wantInboxes(kept...)
}
