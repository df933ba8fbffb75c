package api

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
