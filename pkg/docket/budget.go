package docket

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// A Budgeted policy has limits on running totals. For a Standing Order, a total adds up what the order approved. For any
// other policy it adds up what the policy sent to its reviewers. A filing that would exceed a limit goes on to the later policies.
type Budgeted interface {
	// Charges returns what a proposal adds to each budget, whether or not the
	// policy's condition holds, or nil if it does not cover the tool. It spends nothing.
	Charges(context.Context, Subject) []Charge
}

// A Charge is what one proposal adds to one running total.
type Charge struct {
	// Budget tells a policy's budgets apart, and Per the totals of one budget. A
	// total lasts as long as these, its Window and the policy's id stay the same.
	Budget, Per string
	// Amount and Max are numbers. If Amount is null or negative, the policy does not take the proposal.
	Amount, Max affidavit.Value
	Window      time.Duration
	// If Filings is set, every entry of the policy's tools adds to the total, even one that another policy decides.
	Filings bool
	// Description names the budget on a card, as in "500 for each user in 24h".
	Description string
}

func (c Charge) countable() bool {
	amount, isNumber := decimalOf(c.Amount)
	return isNumber && amount.Sign() >= 0
}

// spending tracks what one attempt to file or amend an entry has reserved in the budgets.
type spending struct {
	g *Gate
	r *Record
	// id is the same for a retry of the attempt, and token is this attempt's own. at is the time that it is counted at.
	id, token string
	at        time.Time
	// accounts and refused are by policy. A policy is in refused once one of its budgets has said no.
	accounts map[string][]account
	refused  map[string]*api.Hold
	// made lists the reservations to take back if the entry is not stored.
	made    []account
	counted bool
}

func (g *Gate) newSpending(ctx context.Context, r *Record, subject Subject) *spending {
	s := &spending{g: g, r: r, id: r.EntryID, token: r.Writes[0].Token, at: r.FiledAt.Time()}
	for _, policy := range g.cfg.Policies {
		if budgeted, ok := policy.(Budgeted); ok {
			id := policy.Describe().ID
			for _, c := range budgeted.Charges(ctx, subject) {
				name := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d %t", id, c.Budget, c.Per, c.Window, c.Filings))
				put(&s.accounts, id, append(s.accounts[id], account{c, id, DocumentKey{r.TenantID, budgetFolder, fmt.Sprintf("%x", name)}}))
			}
		}
	}
	return s
}

// uncountable returns a Hold if one of a policy's charges has no amount, or a negative one.
func (s *spending) uncountable(policy string) *api.Hold {
	if s == nil {
		return nil
	}
	for _, a := range s.accounts[policy] {
		if !a.countable() {
			return &api.Hold{Policy: policy, Kind: api.HeldForBudget, Budget: &api.BudgetState{Description: a.Description, Max: a.Max}}
		}
	}
	return nil
}

// spend counts the filing, and then reserves for the policy that would take it. It reports whether that policy may.
func (s *spending) spend(ctx context.Context, policy string) (granted bool, err error) {
	if !s.counted {
		s.counted = true
		for _, accounts := range s.accounts {
			for _, a := range accounts {
				if a.Filings && a.countable() {
					if err := s.charge(ctx, a, false); err != nil {
						return false, err
					}
				}
			}
		}
	}
	return s.reserve(ctx, policy)
}

// reserve charges the budgets of one policy, all or none. What the entry has already been charged is not charged again.
func (s *spending) reserve(ctx context.Context, policy string) (granted bool, err error) {
	var owed []account
	for _, a := range s.accounts[policy] {
		amount, _ := decimalOf(a.Amount)
		paid, charged := decimalOf(s.r.Charged[a.key.Name])
		if amount.Sub(amount, paid); !a.Filings && (!charged || amount.Sign() > 0) {
			if charged {
				a.Amount = numberOf(amount)
			}
			owed = append(owed, a)
		}
	}
	// With several budgets, a dry run comes first. Otherwise a reservation in one could block other filings until a full one undid it.
	for _, look := range []bool{true, false} {
		for _, a := range owed {
			if s.refused[policy] != nil || look && len(owed) == 1 {
				break
			}
			if err := s.charge(ctx, a, look); errors.Is(err, errContended) {
				put(&s.refused, policy, &api.Hold{Policy: policy, Kind: api.HeldForBusyBudget, Budget: &api.BudgetState{Description: a.Description, Amount: a.Amount, Max: a.Max}})
			} else if err != nil {
				return false, err
			}
		}
	}
	if s.refused[policy] != nil {
		s.release(ctx, func(a account) bool { return !a.Filings })
	}
	return s.refused[policy] == nil, nil
}

// charged returns, for each of a policy's budgets, the highest amount that was charged for this entry or
// for one that it resubmits. A resubmission or an amendment is then charged only what it adds.
func (s *spending) charged(policy string) map[string]affidavit.Value {
	charged := maps.Clone(s.r.Charged)
	for _, a := range s.accounts[policy] {
		amount, _ := decimalOf(a.Amount)
		if paid, _ := decimalOf(charged[a.key.Name]); amount.Cmp(paid) > 0 {
			put(&charged, a.key.Name, a.Amount)
		}
	}
	return charged
}

// charge reserves in one account, and notes a refusal. With look it is a dry run, as it always is for a call that is only observed.
func (s *spending) charge(ctx context.Context, a account, look bool) error {
	look = look || s.r.Observed != nil
	var over *api.BudgetState
	err := s.g.updateLedger(ctx, a, func(l *ledger) (changed bool, err error) {
		// A filing that took so long cannot be counted safely, so it goes to a person as if the budget were busy.
		if l.hasForgotten(s.at) && !a.Filings {
			return false, errContended
		}
		retried := l.reservationOf(s.id)
		if retried >= 0 {
			// An entry that was deleted and filed again has the same id, but is another write.
			if deleted, err := s.g.cfg.Store.GetDocument(ctx, tombstoneOf(s.r.Key())); err != nil {
				return false, err
			} else if deleted != nil {
				retried = -1
			}
		}
		over, changed = l.reserve(reservation{EntryID: s.id, Token: s.token, At: affidavit.At(s.at)}, retried)
		return changed && !look, nil
	})
	if err != nil {
		return fmt.Errorf("charging a budget of policy %q: %w", a.policy, err)
	}
	if !look && (over == nil || a.Filings) {
		s.made = append(s.made, a)
	}
	if over != nil && s.refused[a.policy] == nil {
		put(&s.refused, a.policy, &api.Hold{Policy: a.policy, Kind: api.HeldForBudget, Budget: over})
	}
	return nil
}

// release takes reservations back. If that fails, the budget counts too much, which is safe.
func (s *spending) release(ctx context.Context, which func(account) bool) {
	s.made = slices.DeleteFunc(s.made, func(a account) bool {
		if which(a) {
			_ = s.g.updateLedger(ctx, a, func(l *ledger) (bool, error) { return l.release(s.token), nil })
		}
		return which(a)
	})
}

func (s *spending) releaseAll(ctx context.Context) {
	s.release(ctx, func(account) bool { return true })
}
