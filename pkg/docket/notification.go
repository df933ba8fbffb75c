package docket

import (
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
)

// A NotificationKind says which fields of a Notification are set.
type NotificationKind string

// The kinds of notification.
const (
	NoticeExpiring   NotificationKind = "docket-expiring"   // ExpiresAt
	NoticeExpired    NotificationKind = "docket-expired"    // nothing more
	NoticeTransition NotificationKind = "docket-transition" // From, To and Execution
)

// A Notification is the protocol's word that an entry has changed.
type Notification struct {
	ProtocolVersion string             `json:"protocolVersion"`
	Kind            NotificationKind   `json:"kind"`
	DocketID        string             `json:"docketId"`
	ExpiresAt       *affidavit.Instant `json:"expiresAt,omitzero"`
	From            Status             `json:"from,omitzero"`
	To              Status             `json:"to,omitzero"`
	Execution       *Execution         `json:"execution,omitzero"`
}

// MarshalJSON writes execution, even when it is null, on a transition only.
func (n Notification) MarshalJSON() ([]byte, error) {
	type Plain Notification
	if n.Kind != NoticeTransition {
		return wire.Marshal(Plain(n))
	}
	return wire.Marshal(struct {
		Plain
		Execution *Execution `json:"execution"`
	}{Plain(n), n.Execution})
}

// notices has an element for every kind of activity, which is empty if the protocol has no word for it.
var notices = map[ActivityKind]NotificationKind{
	ActivityExpiring: NoticeExpiring, ActivityExpired: NoticeExpired,
	ActivityVoted: NoticeTransition, ActivityApproved: NoticeTransition, ActivityRejected: NoticeTransition,
	ActivityWithdrawn: NoticeTransition, ActivityExecuted: NoticeTransition, ActivityFailed: NoticeTransition,
	ActivityRevoked: NoticeTransition, ActivityErased: "", ActivityObserved: "",
	ActivityFiled: "", ActivityFiledApproved: "", ActivityReferred: "", ActivityEscalated: "", ActivityOffered: "",
	ActivityPreserved: "", ActivitySuperseded: "", ActivityClaimed: "",
}

// Notification describes the last write to r, or is nil if reviewers need not hear of it.
func (r *Record) Notification() *Notification {
	n := &Notification{ProtocolVersion: r.ProtocolVersion, Kind: notices[r.LastActivity().Kind], DocketID: r.EntryID}
	switch n.Kind {
	case "":
		return nil
	case NoticeExpiring:
		n.ExpiresAt = new(r.ExpiresAt)
	case NoticeTransition:
		n.From, n.To, n.Execution = r.cameFrom(), r.Status, r.Execution
	}
	return n
}

// cameFrom returns the status before the last transition, of which a report is one.
func (r *Record) cameFrom() Status {
	if r.Status == Approved && !r.AwaitsExecution() {
		return Approved
	}
	return Pending
}
