package e2e

// The tools of docket.yaml.
const (
	refund, offer, pay = "e2e_refund", "e2e_offer", "e2e_pay"
	// A joint entry has two approvers. The other two escalate, to the reviewer and past them.
	joint, rising, lingering = "e2e_joint", "e2e_rising", "e2e_lingering"
)

// Checks returns the suite. Together they call every route but the insights, which need an admin.
func Checks() []Check {
	return []Check{
		{Name: "a card is pushed, amended, claimed once and reported", tell: review},
		{Name: "a late reviewer syncs and decides over the socket", tell: overTheSocket},
		{Name: "an entry is listed until it is withdrawn", tell: lists},
		{Name: "a read settles an overdue entry", tell: overdueRead},
		{Name: "a standing order approves what a draft remembered", tell: standingOrder},
		{Name: "a conversation keeps its context", tell: conversationContext},
		{Name: "the page and its public routes are served", tell: publicRoutes},
		{Name: "bad callers are refused", tell: refusals},
		{Name: "a budget sends the payment that would pass it to a person", tell: budget},
		{Name: "a rejected payment cannot be retried in a smaller form", tell: rejection},
		{Name: "an approval is revoked, unless its filing claimed it", tell: revocation},
		{Name: "a policy denies a payment", tell: denial},
		{Name: "a claim has a receipt that the published keys verify", tell: receipt},
		{Name: "a conversation of 2 MB is traced", tell: longConversation},
		{Name: "an agent watches its entry over a socket", tell: agentSocket},
		{Name: "the sweep expires an entry, which is resubmitted", tell: expiry, NeedsSweep: true},
		{Name: "an escalation brings the card to a group, which decides it", tell: escalation, NeedsSweep: true},
		{Name: "a reviewer hands an escalated entry over", tell: handOver, NeedsSweep: true},
	}
}
