package config

import (
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// deny is no requirement of the protocol's, since it files nothing. The gate gets a refusal in its place.
const deny docket.RequirementKind = "Deny"

func readVerdict(n *yamlfile.Node) docket.Verdict {
	require, reason := n.Need("require"), n.Get("reason")
	verdict := docket.Verdict{Requirement: docket.Requirement{Kind: docket.RequirementKind(require.Text())}, Reason: reason.Text()}
	if len(verdict.Reason) > api.MaxNoteBytes {
		reason.Failf("the reason is longer than %d bytes", api.MaxNoteBytes)
	}
	switch verdict.Requirement.Kind {
	case docket.StandingOrder, docket.ReviewerConfirmation, docket.ReferralRequired, docket.MultiParty:
		readReview(n, &verdict)
	case deny:
		for _, key := range [...]string{"reviewerUserId", "reviewerGroup", "approvers", "required", "ttl", "requireReason", "escalate", "decideIn"} {
			if n.Get(key).Written() {
				n.Get(key).Failf("Deny files nothing, so it takes no %s", key)
			}
		}
	default:
		require.Failf("the requirement %.60q is not StandingOrder, ReviewerConfirmation, ReferralRequired, MultiParty or Deny", require.Text())
	}
	return verdict
}

// readReview starts from a valid verdict and takes in one key at a time, so
// that what the gate would refuse is reported at the key that brought it.
func readReview(n *yamlfile.Node, verdict *docket.Verdict) {
	valid := !n.Failed()
	check := func(at *yamlfile.Node) {
		if err := verdict.Validate(); err != nil && valid {
			at.Failf("%v", err)
			valid = false
		}
	}
	if verdict.Requirement.Kind == docket.MultiParty {
		verdict.Requirement.Required, verdict.Reviewer.Group = 1, identifier(n.Get("reviewerGroup"))
	}
	verdict.Requirement.Approvers = yamlfile.Each(n.Get("approvers"), identifier)
	check(n.Get("approvers"))
	verdict.Requirement.Required = n.Get("required").Int()
	check(n.Get("required"))
	verdict.Reviewer.UserID = identifier(n.Get("reviewerUserId"))
	check(n.Get("reviewerUserId"))
	verdict.Reviewer.Group = identifier(n.Get("reviewerGroup"))
	check(n.Get("reviewerGroup"))
	for _, step := range someOf(n, "escalate") {
		escalation, whole := readEscalation(step)
		if whole {
			verdict.Escalations = append(verdict.Escalations, escalation)
			check(step)
		}
	}
	verdict.DecideIn = distinct(someOf(n, "decideIn"), "place", func(place *yamlfile.Node) string { return yamlfile.OneOf(place, "place", InSlack) })
	if verdict.DecideIn != nil && verdict.Requirement.Kind == docket.StandingOrder {
		n.Get("decideIn").Failf("nobody decides a StandingOrder, so it takes no decideIn")
	}
	verdict.RequireReason = n.Get("requireReason").Bool()
}

func readEscalation(n *yamlfile.Node) (_ docket.Escalation, whole bool) {
	n.Keys("after", "reviewerUserId", "reviewerGroup")
	e := docket.Escalation{
		After: n.Need("after").Duration(),
		To:    docket.Reviewer{UserID: identifier(n.Get("reviewerUserId")), Group: identifier(n.Get("reviewerGroup"))},
	}
	exactlyOne(n, "an escalation", "reviewerUserId", "reviewerGroup")
	return e, e.After > 0 && (e.To.UserID == "") != (e.To.Group == "")
}
