package proof

import (
	"cmp"
	"strings"
	"time"
)

// This is the part of the specification that says who may act.

// swept returns what a may find if some sweep has come first.
func (s state) swept(a act, escalation time.Time) []state {
	if !a.escalates || s.Status != "pending" || a.ended.Before(escalation) {
		return []state{s}
	}
	escalated := s
	escalated.escalated = true
	return []state{s, escalated}
}

// turnAway answers the acts that get no further than a look at the entry, and so do not expire it.
func (s state) turnAway(a act) (_ answer, turned bool) {
	switch {
	case a.verb == revise && s.Status == "rejected":
		return answer{revised, view{Status: "pending"}}, true
	case a.verb == revise:
		return answer{code: "invalid-request"}, true
	case s.Filed == "" || a.multiParty || a.verb != approve && a.verb != reject && a.verb != refer:
		return answer{}, false
	case a.verb == refer && strings.Contains(s.Referrals, vote(a.person, "")):
		return answer{}, false // Whoever handed the entry over may do so again.
	default:
		return answer{code: "decision-unauthorized"}, a.person != s.holder() && (a.person != controller || !s.escalated)
	}
}

func (s state) holder() string { return cmp.Or(s.Holder, "ana") }
