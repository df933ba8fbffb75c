package docket

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// A Record is an Entry with everything that Docket keeps beside it. Records
// share memory with their earlier versions and with stores: never change one,
// or anything it points to.
type Record struct {
	Entry `json:"entry"`

	// Writes has one element for each version, oldest first.
	Writes []Write `json:"writes"`
	// Sequence orders filings, also when the clock stands still.
	Sequence int64 `json:"sequence"`
	// CanonicalHash is the hash of Accepted, which is what an executor runs.
	CanonicalHash string `json:"canonicalHash"`

	// UserID is the person on whose behalf the write was proposed, if any.
	UserID string `json:"userId,omitzero"`
	// FiledBy is the principal that filed it.
	FiledBy string `json:"filedBy,omitzero"`
	// EarlierFilers filed the entries that this one resubmits, the first one first.
	EarlierFilers []string `json:"earlierFilers,omitzero"`
	// Delegate is the reviewer whom the caller asked for. Reviewer is who has it now.
	Delegate string   `json:"delegate,omitzero"`
	Reviewer Reviewer `json:"reviewer,omitzero"`
	// ReviewerNamed means that a policy chose the first reviewer.
	ReviewerNamed bool                    `json:"reviewerNamed,omitzero"`
	Referrals     []Referral              `json:"referrals,omitzero"`
	Escalations   []api.PlannedEscalation `json:"escalations,omitzero"`
	Policy        *api.PolicyRef          `json:"policy,omitzero"`
	RequireReason bool                    `json:"requireReason,omitzero"`
	Hold          *api.Hold               `json:"hold,omitzero"`
	// Overflows has a Hold for each policy that people review and that passed the entry on, because its budget was full.
	Overflows []api.Hold `json:"overflows,omitzero"`
	// Charged is what such budgets have counted for the entry, by the name of each one's ledger.
	Charged  map[string]affidavit.Value `json:"charged,omitzero"`
	DecideIn []string                   `json:"decideIn,omitzero"`
	// Observed is set on the record of a call that nobody was asked about.
	Observed *api.Observation `json:"observed,omitzero"`
	// ClaimBy is when an approval that nobody has claimed goes stale.
	ClaimBy    *affidavit.Instant `json:"claimBy,omitzero"`
	Claim      *Claim             `json:"claim,omitzero"`
	ReportedBy string             `json:"reportedBy,omitzero"`
	// Metadata is the agent's own, and is not for reviewers.
	Metadata affidavit.Value `json:"metadata,omitzero"`

	Utterance string `json:"utterance,omitzero"`
	MessageID string `json:"messageId,omitzero"`
	Rationale string `json:"rationale,omitzero"`
	// FiledTrace is the trace of the call as it was filed. The method Trace reads it.
	FiledTrace *trace.Packed `json:"trace,omitzero"`
	// Truncated means that the trace was made from part of the conversation.
	Truncated bool `json:"truncated,omitzero"`
	// Kept holds the person's messages from the earliest that the trace cites.
	Kept     trace.Kept      `json:"kept,omitzero"`
	Concerns []trace.Concern `json:"concerns,omitzero"`
	// KeptRecords means that the trace has the record of each id that had one.
	KeptRecords bool          `json:"keptRecords,omitzero"`
	Revises     *api.Revision `json:"revises,omitzero"`
	Repeats     *api.Repeat   `json:"repeats,omitzero"`

	// Label, Description, Summary, Fields and Schema describe the tool as it was
	// at filing, so that the entry can be shown and checked whatever becomes of it.
	Label       string          `json:"label,omitzero"`
	Description string          `json:"description,omitzero"`
	Summary     string          `json:"summary,omitzero"`
	Fields      []FieldSpec     `json:"fields,omitzero"`
	Schema      affidavit.Value `json:"schema,omitzero"`
	// Secrets are the sensitive values, which the entry has only as trace.Hidden.
	Secrets trace.Secrets `json:"secrets,omitzero"`
	// Erased means that the Secrets are now placeholders, so the entry can never be claimed or resubmitted.
	Erased bool `json:"erased,omitzero"`
	// Sensitive says where the tool takes them. Any other of the Secrets is hidden because it repeats one.
	Sensitive []string `json:"sensitive,omitzero"`
	// Untouched holds the entity's values that the write does not propose.
	Untouched map[string]affidavit.Value `json:"untouched,omitzero"`
	// PreviouslyNull names the fields whose previous value is known to be null, and not merely unknown.
	PreviouslyNull []string `json:"previouslyNull,omitzero"`
	// Unrated names the fields for which the model reported no confidence.
	Unrated         []string             `json:"unrated,omitzero"`
	Warnings        []string             `json:"warnings,omitzero"`
	PriorAmendments affidavit.Amendments `json:"priorAmendments,omitzero"`
	// Nulled names the fields whose amendment is the value null. Any other null drops its field.
	Nulled []string `json:"nulled,omitzero"`
	// Offered holds edits to an earlier entry that came after it had been resubmitted.
	Offered *api.PreservedAmendments `json:"offered,omitzero"`
	// OfferedNulled is Nulled for those edits.
	OfferedNulled []string `json:"offeredNulled,omitzero"`
}

// A Write is one stored change. Its token lets a writer whose reply was lost
// recognise its own work, even after later writes.
type Write struct {
	Change Change `json:"change"`
	Token  string `json:"token"`
	// At is zero for a filing, and in format 1.
	At affidavit.Instant `json:"at,omitzero"`
}

// A Change is what one write did to a record.
type Change string

// The changes in the life of a record.
const (
	ChangeFiled      Change = "filed"
	ChangeVoted      Change = "voted" // a MultiParty approval short of the quorum
	ChangeReferred   Change = "referred"
	ChangeEscalated  Change = "escalated"
	ChangeOffered    Change = "offered"
	ChangeWarned     Change = "warned"  // the deadline is near
	ChangeSettled    Change = "settled" // the entry left Pending
	ChangePreserved  Change = "preserved"
	ChangeSuperseded Change = "superseded"
	ChangeClaimed    Change = "claimed"
	ChangeReported   Change = "reported"
	ChangeRevoked    Change = "revoked"
	ChangeErased     Change = "erased" // the sweep erased the sensitive values
)

// A Key identifies a record.
type Key struct {
	TenantID, EntryID string
}

// Key returns the key of r.
func (r *Record) Key() Key { return Key{r.TenantID, r.EntryID} }

// Filers returns whoever filed r or an entry that it resubmits, the first one first.
func (r *Record) Filers() []string { return append(slices.Clip(r.EarlierFilers), r.FiledBy) }

// Version starts at 1 and grows by one with each write.
func (r *Record) Version() int { return len(r.Writes) }

// LastWrite returns the write that made this version.
func (r *Record) LastWrite() Write { return r.Writes[len(r.Writes)-1] }

// Includes reports whether w is in the history of r.
func (r *Record) Includes(w Write) bool { return slices.Contains(r.Writes, w) }

// Position is printable ASCII that is unique within a tenant and sorts
// bytewise in filing order. It ends with a dot and the entry's id.
func (r *Record) Position() string { return positionAt(r.Sequence) + "." + r.EntryID }

func positionAt(sequence int64) string { return fmt.Sprintf("%014x", max(sequence, 0)) }

// Values returns the arguments of the write by name, amendments applied, with
// trace.Hidden in place of each sensitive value.
func (r *Record) Values() map[string]affidavit.Value { return r.valuesOf(r.Accepted()) }

func (r *Record) valuesOf(a *affidavit.Affidavit) map[string]affidavit.Value {
	values := a.Values()
	for _, spec := range r.Fields {
		if spec.Marker {
			delete(values, spec.Name)
		}
	}
	return values
}

// RevealedValues is Values with the sensitive values put back. It is for the executor alone.
func (r *Record) RevealedValues() (map[string]affidavit.Value, error) {
	if len(r.Secrets) == 0 {
		return r.Values(), nil
	}
	if r.Erased {
		return nil, errors.New("the sensitive values have been erased")
	}
	revealed, err := pointer.Set(affidavit.Object(r.Values()), r.Secrets)
	return maps.Collect(revealed.Members()), err
}
