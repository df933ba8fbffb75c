package docket

import "github.com/docket/docket/pkg/api"

// notices has an element for every kind of activity, which is empty if the protocol has no word for it.
var notices = map[api.ActivityKind]api.NotificationKind{
	api.ActivityExpiring: api.NoticeExpiring, api.ActivityExpired: api.NoticeExpired,
	api.ActivityVoted: api.NoticeTransition, api.ActivityApproved: api.NoticeTransition, api.ActivityRejected: api.NoticeTransition,
	api.ActivityWithdrawn: api.NoticeTransition, api.ActivityExecuted: api.NoticeTransition, api.ActivityFailed: api.NoticeTransition,
	api.ActivityRevoked: api.NoticeTransition, api.ActivityErased: "", api.ActivityObserved: "",
	api.ActivityFiled: "", api.ActivityFiledApproved: "", api.ActivityReferred: "", api.ActivityEscalated: "", api.ActivityOffered: "",
	api.ActivityPreserved: "", api.ActivitySuperseded: "", api.ActivityClaimed: "",
}

// Notification describes the last write to r, or is nil if reviewers need not hear of it.
func (r *Record) Notification() *api.Notification {
	n := &api.Notification{ProtocolVersion: r.ProtocolVersion, Kind: notices[r.LastActivity().Kind], DocketID: r.EntryID}
	switch n.Kind {
	case "":
		return nil
	case api.NoticeExpiring:
		n.ExpiresAt = new(r.ExpiresAt)
	case api.NoticeTransition:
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
