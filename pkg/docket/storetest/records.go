package storetest

import (
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

func (s suite) recordComesBack() {
	r := pending(strings.Repeat("\u00e9", 128), 1)
	r.ConversationID, r.UserID = strings.Repeat("#", 256), strings.Repeat("\x00", 256)
	r.Utterance = strings.Repeat("NUL \x00, \u202e, \U0001f4e6, \"quotes\" and \\. ", 4000)
	r.Metadata = affidavit.MustParseValue(`{"":[],"deep":` + strings.Repeat("[", 30) + "1e-40" + strings.Repeat("]", 30) + `}`)
	s.wantStored(s.create(r))
	s.wantStored(s.update(r, settled(r, docket.Approved)))
}

func (s suite) missingRecord() {
	r, absent := s.create(pending(tenant, 1)), pending(tenant, 2)
	for _, key := range []docket.Key{
		absent.Key(), {}, {TenantID: tenant}, {EntryID: r.EntryID},
		{TenantID: tenant, EntryID: r.EntryID + "\x00"}, {TenantID: "\xff", EntryID: "\xff"},
	} {
		s.wantMissing(key)
	}
	s.wantUpdate(false, absent, settled(absent, docket.Approved))
	s.wantDelete(false, absent)
	s.wantMissing(absent.Key())
}

func (s suite) firstCreateWins() {
	first := s.create(pending(tenant, 1))
	latest := s.update(first, settled(first, docket.Rejected))
	second := pending(tenant, 2)
	second.EntryID = first.EntryID
	holder, err := s.store.Create(s.Context(), second)
	s.must(err)
	s.same(latest, holder)
	s.wantStored(latest)
	s.wantList(docket.Query{TenantID: tenant}, latest)
}

func (s suite) updateNeedsVersion() {
	first := s.create(pending(tenant, 1))
	second := s.update(first, after(first, docket.ChangeVoted))
	s.wantUpdate(false, first, settled(first, docket.Approved))
	s.wantUpdate(false, first, second)
	s.wantStored(second)
}

func (s suite) updateNeedsStatus() {
	first := s.create(pending(tenant, 1))
	rejected := s.update(first, settled(first, docket.Rejected))
	stillPending := after(first, docket.ChangeVoted)
	s.wantUpdate(false, stillPending, settled(stillPending, docket.Approved))
	s.wantStored(rejected)
}

func (s suite) deleteNeedsVersion() {
	approved := s.create(settled(pending(tenant, 1), docket.Approved))
	claimed := s.update(approved, after(approved, docket.ChangeClaimed))
	s.wantDelete(false, approved)
	s.wantStored(claimed)
	s.wantDelete(true, claimed)
	s.wantDelete(false, claimed)
}

func (s suite) deletedIsGone() {
	gone, kept := s.create(pending(tenant, 1)), s.create(pending(tenant, 2))
	s.wantDelete(true, gone)
	s.wantMissing(gone.Key())
	for _, q := range everyWayTo(kept) {
		s.wantList(q, kept)
	}
	s.wantDue(kept.ExpiresAt.Time(), kept)
}

func (s suite) staleWriteAfterRefiling() {
	old := s.create(pending(tenant, 1))
	s.wantDelete(true, old)
	refiled := pending(tenant, 2)
	refiled.EntryID = old.EntryID
	s.create(refiled)
	s.wantUpdate(false, old, settled(old, docket.Approved))
	s.wantDelete(false, old)
	s.wantStored(refiled)
}

func (s suite) tenantsNeverMeet() {
	var records []*docket.Record
	for _, name := range lookalikes {
		records = append(records, s.create(pending(name, 1)))
	}
	s.wantDue(records[0].ExpiresAt.Time(), records...)
	s.wantDelete(true, records[0])
	for _, r := range records[1:] {
		s.wantStored(r)
		s.wantList(docket.Query{TenantID: r.TenantID}, r)
	}

	// A tenant and a name, joined, must not spell another tenant and name.
	for n, separator := range []string{"", "#", "\x00"} {
		one, other := pending("x"+separator+"y", n), pending("x", n)
		one.ConversationID, other.ConversationID = "z", "y"+separator+"z"
		s.create(one)
		s.create(other)
		s.wantList(docket.Query{TenantID: one.TenantID, ConversationID: one.ConversationID}, one)
		s.wantList(docket.Query{TenantID: other.TenantID, ConversationID: other.ConversationID}, other)
		s.wantMissing(docket.Key{TenantID: "x", EntryID: "y" + separator + one.EntryID})
	}
}
