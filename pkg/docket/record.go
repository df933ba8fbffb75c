package docket

import (
	"fmt"
	"slices"

	"github.com/docket/docket/pkg/affidavit"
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
	// Delegate is the reviewer whom the caller asked for. Reviewer is who got it.
	Delegate string     `json:"delegate,omitzero"`
	Reviewer Reviewer   `json:"reviewer,omitzero"`
	Policy   *PolicyRef `json:"policy,omitzero"`
	Claim    *Claim     `json:"claim,omitzero"`
	// Metadata is the agent's own, and is not for reviewers.
	Metadata affidavit.Value `json:"metadata,omitzero"`

	Utterance string `json:"utterance,omitzero"`
	// Label is the host's verb for the write, such as Delete.
	Label string `json:"label,omitzero"`
	// Fields lets an amendment be checked after the tool has left the config.
	Fields []FieldSpec `json:"fields,omitzero"`
	// Untouched holds the entity's values that the write does not propose.
	Untouched map[string]affidavit.Value `json:"untouched,omitzero"`
	// Unrated names the fields for which the model reported no confidence.
	Unrated         []string             `json:"unrated,omitzero"`
	Warnings        []string             `json:"warnings,omitzero"`
	PriorAmendments affidavit.Amendments `json:"priorAmendments,omitzero"`
}

// A Write is one stored change. Its token lets a writer whose reply was lost
// recognise its own work, even after later writes.
type Write struct {
	Change Change `json:"change"`
	Token  string `json:"token"`
}

// A Change is what one write did to a record.
type Change string

// The changes in the life of a record.
const (
	ChangeFiled      Change = "filed"
	ChangeVoted      Change = "voted"   // a MultiParty approval short of the quorum
	ChangeWarned     Change = "warned"  // the deadline is near
	ChangeSettled    Change = "settled" // the entry left Pending
	ChangePreserved  Change = "preserved"
	ChangeSuperseded Change = "superseded"
	ChangeClaimed    Change = "claimed"
	ChangeReported   Change = "reported"
)

// A PolicyRef names the policy that matched.
type PolicyRef struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

// A Key identifies a record.
type Key struct {
	TenantID, EntryID string
}

// Key returns the key of r.
func (r *Record) Key() Key { return Key{r.TenantID, r.EntryID} }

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
