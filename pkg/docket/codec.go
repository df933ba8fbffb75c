package docket

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
)

// formatVersion is the stored form that this code writes. A release refuses a
// later format than its own, since rewriting it would drop what it does not know.
// So a new key in a Record needs a new format.
const formatVersion = 3

type storedRecord struct {
	Format  int              `json:"format"`
	Record  *Record          `json:"record"`
	Amended *storedAmendment `json:"amended,omitzero"`
}

// A storedAmendment is the amended affidavit less what the rest of the record
// already holds, which could double the size.
type storedAmendment struct {
	// Header is the affidavit with no fields.
	Header affidavit.Affidavit `json:"header"`
	// Kept lists the filed fields that remain, by index.
	Kept []int `json:"kept"`
	// Tags are those that the amendment put on top, and TagOf has an index in them for each edited field.
	Tags  []affidavit.Tag `json:"tags"`
	TagOf map[int]int     `json:"tagOf"`
}

// MarshalBinary returns the form in which a Store keeps r: JSON with a format version.
func (r *Record) MarshalBinary() ([]byte, error) { return wire.Marshal(r.stored()) }

func (r *Record) stored() storedRecord {
	if r.AmendedAffidavit == nil {
		return storedRecord{Format: formatVersion, Record: r}
	}
	amended := &storedAmendment{Header: *r.AmendedAffidavit, TagOf: map[int]int{}}
	amended.Header.Fields = nil
	for i, filed := range r.Affidavit.Fields {
		field := r.AmendedAffidavit.Field(filed.Name)
		if field == nil {
			continue
		}
		amended.Kept = append(amended.Kept, i)
		if _, edited := r.Amendments[field.Name]; edited {
			tag := field.Provenance.Current
			if amended.TagOf[i] = slices.IndexFunc(amended.Tags, func(t affidavit.Tag) bool { return reflect.DeepEqual(t, tag) }); amended.TagOf[i] < 0 {
				amended.TagOf[i], amended.Tags = len(amended.Tags), append(amended.Tags, tag)
			}
		}
	}
	lean := *r
	lean.AmendedAffidavit = nil
	return storedRecord{formatVersion, &lean, amended}
}

// UnmarshalBinary reads what MarshalBinary wrote, in this release or an earlier one.
func (r *Record) UnmarshalBinary(data []byte) error {
	*r = Record{}
	stored := storedRecord{Record: r}
	err := wire.Unmarshal(data, &stored)
	switch {
	case stored.Format > formatVersion:
		return fmt.Errorf("the record has format %d and this release reads up to %d: upgrade Docket", stored.Format, formatVersion)
	case err != nil:
		return fmt.Errorf("the stored record is damaged: %s", wire.Explain(err))
	case stored.Format < 1 || r.Affidavit == nil || len(r.Writes) == 0:
		return errors.New("the stored record is damaged: parts of it are missing")
	case stored.Amended != nil:
		r.AmendedAffidavit = stored.Amended.restore(r)
	}
	if stored.Format == 1 {
		r.upgradeFormat1()
	}
	if len(r.Amendments) == 0 {
		return nil
	}
	// The hash proves that this is what the reviewer approved.
	if hash, _ := r.Accepted().Hash(); r.AmendedAffidavit == nil || hash != r.CanonicalHash {
		return errors.New("the stored record is damaged: its amendments do not match its hash")
	}
	return nil
}

func (s *storedAmendment) restore(r *Record) *affidavit.Affidavit {
	amended := s.Header
	for i, field := range r.Affidavit.Fields {
		if tag, edited := s.TagOf[i]; edited && 0 <= tag && tag < len(s.Tags) {
			displaced := append([]affidavit.Tag{field.Provenance.Current}, field.Provenance.Prior...)
			field.Value, field.Provenance = r.Amendments[field.Name], affidavit.Chain{Current: s.Tags[tag], Prior: displaced}
		}
		if slices.Contains(s.Kept, i) {
			amended.Fields = append(amended.Fields, field)
		}
	}
	return &amended
}

// upgradeFormat1 works out what format 1 did not store. Format 2 needs no such step, since format 3 only
// added optional keys. The samples in internal/host/stores show how each format must read.
func (r *Record) upgradeFormat1() {
	// Where a policy matched, it may have chosen the reviewer, so only an admin hands the entry over.
	r.ReviewerNamed = r.Policy != nil && r.Reviewer != Reviewer{}
	if len(r.Amendments) > 0 && r.Decision != nil {
		r.AmendedAffidavit, _ = r.Affidavit.Amend(r.Amendments, r.Decision.By, r.actAt(r.Decision.At))
	}
}
