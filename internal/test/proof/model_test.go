package proof

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/anishathalye/porcupine"
)

// This file is the specification: what one entry does when acts come one at a
// time. It shares no code with the gate.

type verb string

const (
	file     verb = "file"
	approve  verb = "approve"
	reject   verb = "reject"
	withdraw verb = "withdraw"
	refer    verb = "refer"
	revise   verb = "revise"
	sweep    verb = "sweep"
	read     verb = "read"
	claim    verb = "claim"
	report   verb = "report"
	revoke   verb = "revoke"
)

// An act is one request. Its mark is unique, and is left in whatever it writes.
type act struct {
	verb
	mark, person, claimToken string
	// to is whom a hand-over names.
	to string
	// An entry that escalates is also the only sort that is handed over.
	multiParty, escalates bool
	// byGroup means that the quorum is any two of a group, and relayed that this vote comes through a relay.
	byGroup, relayed bool
	// began and ended are by the service's clock.
	began, ended time.Time
}

// A view is what a record shows, reduced to the marks of the acts that made it.
type view struct {
	Filed, Status, Settled, Votes, Amended, Reported, Referrals, Holder string
	Claimed                                                             bool
	Deadline                                                            time.Time
}

// An answer is a code and the record that came with it.
type answer struct {
	code string
	view
}

const (
	ok      = "ok"
	created = "created"
	// revised is the filing of a revision, or its replay.
	revised = "revised"
	// unknown is a 503 or a broken connection: the act may apply, even later, or not.
	unknown = "unknown"
)

type state struct {
	view
	claimToken string
	// escalated shows only in whether the controller may act.
	escalated bool
}

// modelOf returns the model of an entry that has this deadline, and may escalate from that time on.
func modelOf(deadline, escalation time.Time) porcupine.Model {
	model := porcupine.NondeterministicModel{
		Init: func() []any { return []any{state{}} },
		Step: func(before, input, output any) (after []any) {
			a, got := input.(act), output.(answer)
			if got.code == unknown {
				after = append(after, before)
			}
			for _, s := range before.(state).swept(a, escalation) {
				if want, turned := s.turnAway(a); turned {
					if got.code == unknown || got == want {
						after = append(after, s)
					}
					continue
				}
				for _, s := range s.during(a) {
					if next, want := s.apply(a, deadline); got.code == unknown || got == want {
						after = append(after, next)
					}
				}
			}
			return after
		},
		DescribeOperation: func(input, output any) string { return describe(input.(act), output.(answer)) },
	}
	return model.ToModel()
}

func describe(a act, got answer) string {
	return fmt.Sprintf("%s %s %s at %s: %s %+v", a.mark, a.person, a.verb, a.began.Format(time.StampMilli), got.code, got.view)
}

// during returns what a may find. If the deadline falls while it runs, that is either state.
func (s state) during(a act) []state {
	expired := s
	expired.Status = "expired"
	switch {
	case s.Status != "pending" || a.ended.Before(s.Deadline):
		return []state{s}
	case a.began.Before(s.Deadline):
		return []state{s, expired}
	default:
		return []state{expired}
	}
}

func (s state) apply(a act, deadline time.Time) (state, answer) {
	var refusal string
	switch {
	case a.verb == sweep:
		return s, answer{code: ok}
	case s.Filed == "" && a.verb == file:
		return state{view: view{Filed: a.mark, Status: "pending", Deadline: deadline}}, answer{created, view{Filed: a.mark, Deadline: deadline}}
	case s.Filed == "":
		return s, answer{code: "entry-not-found"}
	case a.verb == refer && s.Status == "pending" && (a.to == s.holder() || strings.Count(s.Referrals, "/") == 5):
		return s, answer{code: "invalid-request"}
	case a.verb == approve || a.verb == reject || a.verb == withdraw || a.verb == refer:
		refusal = s.settle(a)
	case a.verb == claim || a.verb == report || a.verb == revoke:
		refusal = s.execute(a)
	}
	return s, answer{cmp.Or(refusal, ok), s.view}
}

func (s *state) settle(a act) (refusal string) {
	switch {
	case s.Status == "expired":
		return "decision-expired"
	case s.Status != "pending":
		return "decision-not-pending"
	case a.verb == refer:
		s.Holder, s.Referrals = a.to, s.Referrals+vote(a.person, a.mark)
		return ""
	case a.verb == withdraw:
		s.Status, s.Settled = "withdrawn", a.mark
		return ""
	case strings.Contains(s.Votes, vote(a.person, "")):
		return "approver-already-decided"
	}
	first := s.Votes == ""
	if a.multiParty {
		s.Votes += vote(a.person, a.mark)
	}
	switch {
	case a.verb == reject:
		s.Status, s.Settled = "rejected", a.mark
	case !a.multiParty:
		s.Status, s.Settled, s.Amended = "approved", a.mark, a.mark
	case !first:
		s.Status, s.Settled = "approved", a.mark
	}
	return ""
}

func vote(person, mark string) string { return "/" + person + ":" + mark }

func (s *state) execute(a act) (refusal string) {
	switch {
	case s.Status != "approved":
		return "decision-not-pending"
	case a.verb == revoke && s.Claimed:
		return "execution-claimed"
	case a.verb != claim && s.Reported != "":
		return "execution-already-recorded"
	case s.Claimed && s.claimToken != a.claimToken:
		return "execution-claimed"
	case a.verb == report:
		s.Reported = a.mark
	case a.verb == revoke:
		s.Reported = "revoked" + a.mark
	case !s.Claimed && s.Reported != "":
		return "execution-already-recorded"
	default:
		s.Claimed, s.claimToken = true, a.claimToken
	}
	return ""
}
