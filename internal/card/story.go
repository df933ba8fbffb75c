package card

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

var acts = map[api.ActivityKind]string{
	api.ActivityFiled:         "{by} proposed it, and it went to {to}",
	api.ActivityFiledApproved: "A standing order approved it as it was proposed",
	api.ActivityObserved:      "{by} made the call, and Docket only recorded it",
	api.ActivityVoted:         "{by} voted to approve it",
	api.ActivityReferred:      "{by} handed it over to {to}",
	api.ActivityEscalated:     "It was escalated to {to}",
	api.ActivityOffered:       "{by} offered edits that came too late for the earlier card",
	api.ActivityExpiring:      "The deadline drew near",
	api.ActivityApproved:      "{by} approved it",
	api.ActivityRejected:      "{by} rejected it",
	api.ActivityExpired:       "It expired with no decision",
	api.ActivityWithdrawn:     "{by} withdrew it",
	api.ActivityPreserved:     "{by} left edits for a resubmission",
	api.ActivitySuperseded:    "It was resubmitted",
	api.ActivityClaimed:       "{by} began the write",
	api.ActivityExecuted:      "{by} reported that the write was made",
	api.ActivityFailed:        "{by} reported that the write failed",
	api.ActivityRevoked:       "{by} revoked the approval",
	api.ActivityErased:        "Its sensitive values were erased",
}

// Told says what happened, without a full stop.
func Told(a docket.Activity) string {
	to := a.After
	if a.Kind == api.ActivityReferred {
		to = to[:min(len(to), 1)]
	} else if added := slices.DeleteFunc(slices.Clone(to), func(r docket.Reviewer) bool { return slices.Contains(a.Before, r) }); len(added) > 0 {
		to = added
	}
	// Each name is put in its place once, so that a name which looks like a placeholder stays as it is.
	before, after, hasTo := strings.Cut(cmp.Or(acts[a.Kind], string(a.Kind)), "{to}")
	if before = strings.Replace(before, "{by}", cmp.Or(a.By, "Someone"), 1); hasTo {
		return before + Reviewers(to...) + after
	}
	return before
}

func (c *reading) story() (story []api.Event) {
	for _, a := range c.History {
		event := api.Event{Kind: a.Kind, At: a.At, Text: Told(a), Reason: a.Reason}
		switch a.Kind {
		case api.ActivityExecuted, api.ActivityFailed:
			var detail []string
			for _, value := range c.ExecutionDetail.Members() {
				detail = append(detail, Brief(value))
			}
			event.Reason = strings.Join(detail, ": ")
		case api.ActivityFiled:
			if c.Lineage.Supersedes != nil { // Whoever resubmits a call did not choose its values.
				event.Text = a.By + " resubmitted it, and it went to " + Reviewers(a.After...)
			}
		case api.ActivityApproved:
			if c.ReviewStatus == api.ReviewAmended {
				event.Text = a.By + " amended and approved it"
			}
		}
		if via := c.relayOf(a); via != "" {
			event.Text += ", through " + via
		}
		story = append(story, event)
	}
	return story
}

// review says who decides the entry, and under which policy.
func (c *reading) review() (who string) {
	var audience []docket.Reviewer
	if len(c.History) > 0 {
		audience = c.History[len(c.History)-1].After
	}
	switch need := c.Requirement; {
	case c.record.Observed != nil:
		who = "Nobody was asked"
	case c.Card.Blocked != nil:
		who = "Nobody can decide it"
	case need.Kind == docket.StandingOrder:
		who = "A standing order, which needs no person"
	case need.Kind == docket.MultiParty && c.ReviewerGroup != nil:
		who = fmt.Sprintf("Needs any %d of the group %s", need.Required, *c.ReviewerGroup)
	case need.Kind == docket.MultiParty:
		who = fmt.Sprintf("Needs any %d of %s", need.Required, Listed(need.Approvers, len(need.Approvers)))
	case need.Kind == docket.ReferralRequired:
		who = "Referred to " + Reviewers(audience...)
	default:
		who = "To be confirmed by " + Reviewers(audience...)
	}
	if c.RequireReason {
		who += ", with a reason"
	}
	if c.Policy == nil {
		return who + ". No policy matched."
	}
	return who + ". Policy " + c.Policy.ID + ", version " + c.Policy.Version + "."
}

// Because ends a sentence with someone's reason, if they gave one.
func Because(reason string) string {
	if reason == "" {
		return "."
	}
	return ": “" + reason + "”"
}

// Reviewers names people and groups.
func Reviewers(reviewers ...docket.Reviewer) string {
	var names []string
	for _, r := range reviewers {
		if r.Group != "" {
			names = append(names, "the group "+r.Group)
		} else {
			names = append(names, r.UserID)
		}
	}
	return cmp.Or(Listed(names, len(names)), "nobody")
}

var executions = map[docket.Execution]string{docket.Unexecuted: "not yet written", docket.Executed: "written", docket.Failed: "the write failed"}

// Outcome says what became of an approved write.
func Outcome(execution docket.Execution) string {
	return cmp.Or(executions[execution], string(execution))
}

func happened(c *api.CardDetail, kind api.ActivityKind) bool {
	return slices.ContainsFunc(c.History, func(a docket.Activity) bool { return a.Kind == kind })
}

// OutcomeUnknown reports whether a write was claimed and has no report, and so may or may not have been made.
func OutcomeUnknown(c *api.CardDetail) bool {
	return c.Execution != nil && *c.Execution == docket.Unexecuted && happened(c, api.ActivityClaimed)
}

// Status says where an entry stands, with the write's outcome.
func Status(c *api.CardDetail) string {
	switch {
	case Waits(c) && c.Card.Blocked != nil:
		return "Blocked"
	case Waits(c):
		return "Waiting"
	case c.ReviewStatus == api.ReviewCancelled:
		return "Withdrawn"
	case c.Execution == nil:
		return string(c.ReviewStatus)
	case happened(c, api.ActivityRevoked):
		return string(c.ReviewStatus) + ", and then revoked"
	case OutcomeUnknown(c):
		return string(c.ReviewStatus) + ", outcome unknown"
	default:
		return string(c.ReviewStatus) + ", " + Outcome(*c.Execution)
	}
}

// relayOf names the relay, such as Slack, through which a person decided, or returns "".
func (c *reading) relayOf(a docket.Activity) string {
	var attestors []api.Attestor
	if c.record.Attestation != nil {
		attestors = append(attestors, c.record.Attestation.By)
	}
	for _, vote := range c.record.Approvals {
		attestors = append(attestors, vote.Attestation.By)
	}
	for _, by := range attestors {
		if by.Relay != nil && by.MemberID == a.By && (a.Kind == api.ActivityVoted || a.Kind == api.ActivityApproved || a.Kind == api.ActivityRejected) {
			return by.Relay.Principal
		}
	}
	return ""
}
