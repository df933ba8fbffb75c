package storetest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

const tenant = "acme"

var epoch = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)

// lookalikes are names that a careless key would confuse, cut short or refuse.
var lookalikes = []string{"a", "A", "a ", "a#", "a#b", "a%23b", "a/b", "a:b", "a+", "a\x00", "a\x00b", "a%", "a_", "a'", "\u00e9", "e\u0301"}

// pending returns the nth record of a tenant, filed n seconds after epoch.
// Its id falls as n rises, so that the order of ids is not the order of filing.
func pending(tenantID string, n int) *docket.Record {
	filedAt := epoch.Add(time.Duration(n) * time.Second)
	amount := affidavit.Field{
		Name: "amount", Kind: affidavit.KindNumber, Value: affidavit.MustParseValue("9007199254740993.000000000000000000000000000000000000001"),
		Provenance: affidavit.NewChain(affidavit.NewTag(affidavit.Inferred, 0.5, "", affidavit.At(filedAt), nil)),
	}
	return &docket.Record{
		Entry: docket.Entry{
			ProtocolVersion: affidavit.ProtocolVersion,
			EntryID:         fmt.Sprintf("00000000-0000-4000-8000-%012d", 999999-n),
			TenantID:        tenantID,
			ConversationID:  "c-1",
			Channel:         "test",
			ToolName:        "issue_refund",
			Affidavit:       affidavit.New("Refund", "", []affidavit.Field{amount}, affidavit.At(filedAt)),
			Requirement:     docket.Requirement{Kind: docket.ReviewerConfirmation},
			Status:          docket.Pending,
			FiledAt:         affidavit.At(filedAt),
			ExpiresAt:       affidavit.At(filedAt.Add(docket.DefaultTTL)),
		},
		Writes:   []docket.Write{{Change: docket.ChangeFiled, Token: rand.Text()}},
		Sequence: filedAt.UnixMicro(),
		UserID:   "ana",
	}
}

// after returns the version that follows r.
func after(r *docket.Record, change docket.Change) *docket.Record {
	next := *r
	next.Writes = append(slices.Clip(r.Writes), docket.Write{Change: change, Token: rand.Text()})
	return &next
}

func settled(r *docket.Record, status docket.Status) *docket.Record {
	next := after(r, docket.ChangeSettled)
	next.Status, next.DecidedAt = status, &r.FiledAt
	if status == docket.Approved {
		next.Execution = new(docket.Unexecuted)
	}
	return next
}

func reported(r *docket.Record, outcome docket.Execution) *docket.Record {
	next := after(r, docket.ChangeReported)
	next.Execution = &outcome
	return next
}

func (s suite) create(r *docket.Record) *docket.Record {
	s.Helper()
	holder, err := s.store.Create(s.Context(), r)
	s.must(err)
	s.same(r, holder)
	return r
}

func (s suite) update(read, next *docket.Record) *docket.Record {
	s.Helper()
	s.wantUpdate(true, read, next)
	return next
}

func (s suite) wantUpdate(want bool, read, next *docket.Record) {
	s.Helper()
	applied, err := s.store.Update(s.Context(), read, next)
	if s.must(err); applied != want {
		s.Fatalf("Update from %s at version %d: applied = %t, want %t", read.Status, read.Version(), applied, want)
	}
}

func (s suite) wantDelete(want bool, read *docket.Record) {
	s.Helper()
	deleted, err := s.store.Delete(s.Context(), read)
	if s.must(err); deleted != want {
		s.Fatalf("Delete at version %d: deleted = %t, want %t", read.Version(), deleted, want)
	}
}

func (s suite) wantStored(want *docket.Record) {
	s.Helper()
	got, err := s.store.Get(s.Context(), want.Key())
	s.must(err)
	s.same(want, got)
}

func (s suite) wantMissing(key docket.Key) {
	s.Helper()
	if _, err := s.store.Get(s.Context(), key); !errors.Is(err, docket.ErrEntryNotFound) {
		s.Fatalf("Get(%q): error %v, want ErrEntryNotFound", key, err)
	}
}

func (s suite) same(want, got *docket.Record) {
	s.Helper()
	wantBytes, err := want.MarshalBinary()
	s.must(err)
	gotBytes, err := got.MarshalBinary()
	if s.must(err); string(gotBytes) != string(wantBytes) {
		s.Fatalf("got the record\n%.2000s\nwant\n%.2000s", gotBytes, wantBytes)
	}
}
