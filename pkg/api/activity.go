package api

import "github.com/docket/docket/pkg/affidavit"

// An Activity is what one write to a record means. Whatever tells anyone of a
// change, from telemetry to a webhook, starts from it.
type Activity struct {
	Kind ActivityKind `json:"kind"`
	// By is who acted. It is empty for the clock's doing, and for a Standing Order's.
	By string `json:"by,omitzero"`
	// At is nil for a few kinds of write in format 1, which did not keep their time.
	At     *affidavit.Instant `json:"at"`
	Reason string             `json:"reason,omitzero"`
	// Before and After are the entry's audience.
	Before []Reviewer `json:"before,omitzero"`
	After  []Reviewer `json:"after,omitzero"`
}

// An ActivityKind is one sort of thing that can happen to an entry.
type ActivityKind string

// The kinds of activity.
const (
	ActivityFiled         ActivityKind = "filed"          // filed, and pending
	ActivityFiledApproved ActivityKind = "filed-approved" // filed, and approved by a Standing Order
	ActivityVoted         ActivityKind = "voted"          // a MultiParty approval short of the quorum
	ActivityReferred      ActivityKind = "referred"
	ActivityEscalated     ActivityKind = "escalated"
	ActivityOffered       ActivityKind = "offered" // late edits to the entry that this one resubmits
	ActivityExpiring      ActivityKind = "expiring"
	ActivityApproved      ActivityKind = "approved"
	ActivityRejected      ActivityKind = "rejected"
	ActivityExpired       ActivityKind = "expired"
	ActivityWithdrawn     ActivityKind = "withdrawn"
	ActivityPreserved     ActivityKind = "preserved" // late edits were kept
	ActivitySuperseded    ActivityKind = "superseded"
	ActivityClaimed       ActivityKind = "claimed"
	ActivityExecuted      ActivityKind = "executed"
	ActivityFailed        ActivityKind = "failed"
	ActivityRevoked       ActivityKind = "revoked"
	ActivityErased        ActivityKind = "erased"   // the sweep erased the sensitive values
	ActivityObserved      ActivityKind = "observed" // filed only to be recorded
)

// A Reviewer is one person or one group. The zero Reviewer names nobody.
type Reviewer struct {
	UserID string `json:"userId,omitzero"`
	Group  string `json:"group,omitzero"`
}

// String is a key for r that no other user or group shares.
func (r Reviewer) String() string {
	if r.UserID != "" {
		return "user:" + r.UserID
	}
	return "group:" + r.Group
}

// A PlannedEscalation is an Escalation with its time worked out for one entry.
type PlannedEscalation struct {
	At affidavit.Instant `json:"at"`
	To Reviewer          `json:"to"`
}

// A Revision is the rejected entry that a filing answers.
type Revision struct {
	EntryID   string   `json:"entryId"`
	Rejection Decision `json:"rejection"`
	// Was holds the rejected values of the fields that have changed or gone, and Added names the new fields.
	Was   map[string]affidavit.Value `json:"was,omitzero"`
	Added []string                   `json:"added,omitzero"`
	// WasEntityID is the rejected entry's entity, if it was another.
	WasEntityID string `json:"wasEntityId,omitzero"`
}

// A Repeat is an earlier entry for the very same call, which ran.
type Repeat struct {
	EntryID string            `json:"entryId"`
	At      affidavit.Instant `json:"at"`
	Outcome Execution         `json:"outcome"`
}
