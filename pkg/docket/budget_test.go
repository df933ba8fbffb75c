package docket_test

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/seeded"
	"github.com/docket/docket/pkg/docket"
)

// budgeted is a Standing Order that charges each budget the amount, unless the budget has an Amount of its own.
type budgeted []docket.Charge

func (budgeted) Describe() docket.PolicyInfo {
	return docket.PolicyInfo{ID: "small", Version: "1"}
}

func (budgeted) Evaluate(context.Context, docket.Subject) (*docket.Verdict, error) {
	return &standingOrder, nil
}

func (b budgeted) Charges(_ context.Context, s docket.Subject) (charges []docket.Charge) {
	for _, c := range b {
		if c.Amount.IsNull() {
			c.Amount = s.Affidavit.Values()["amount"]
		}
		charges = append(charges, c)
	}
	return charges
}

func limit(most string) docket.Charge {
	return docket.Charge{Budget: most, Max: val(most), Window: time.Hour, Description: most + " in 1h"}
}

func keyed(amount string, key any) *docket.Proposal {
	p := refund(amount)
	p.IdempotencyKey = fmt.Sprint(key)
	return p
}

func (g *rig) pay(amount string, key any) *docket.Record {
	return must(g.File(g.t.Context(), saying(""), keyed(amount, key))).Record
}

// approves says of each amount in turn whether the Standing Order took it.
func (g *rig) approves(amounts ...string) string {
	var results []string
	for _, amount := range amounts {
		g.pass(time.Millisecond)
		results = append(results, fmt.Sprint(g.pay(amount, g.now.UnixNano()).Status == docket.Approved))
	}
	return strings.Join(results, " ")
}

func TestABudgetAddsExactlyAndLeavesTheRestToTheLaterPolicies(t *testing.T) {
	g := newRig(t, policies(budgeted{limit("0.3")}, named("another-order", standingOrder), named("rest", toCy)))
	wantEqual(t, "the approvals", g.approves("0.1", "0.1"), "true true")
	over := g.pay("0.15", "over")
	wantEqual(t, "the policy", over.Policy.ID, "rest")
	wantEqual(t, "the warning", over.Card().Warnings[0], "Not approved automatically by small: it needs 0.15 of the budget of 0.3 in 1h, and 0.1 is left.")
	wantEqual(t, "the approvals", g.approves("0.1", "1e-30"), "true false")
}

func TestANegativeAmountMakesNoRoom(t *testing.T) {
	g := newRig(t, policies(budgeted{limit("100")}))
	wantEqual(t, "the approvals", g.approves("100", "-100", `"free"`, "1"), "true false false false")
}

func TestAReplayAndALostReplySpendOnce(t *testing.T) {
	g := newRig(t, policies(budgeted{limit("100")}))
	g.store.loseSwapReply = func() {}
	g.pay("40", "first")
	g.pay("40", "first")
	g.store.overtake = func() { g.pay("40", "second") }
	wantEqual(t, "the loser's status", g.pay("40", "second").Status, docket.Approved)
	wantEqual(t, "the approvals", g.approves("21", "20"), "false true")
}

// elsewhere is another process on the same store.
func (g *rig) elsewhere(charges ...docket.Charge) *rig {
	return newRig(g.t, policies(budgeted(charges)), func(cfg *docket.Config) { cfg.Store = g.store.Store })
}

func TestARefusedFilingGivesBackWhatItHadReserved(t *testing.T) {
	first, second := limit("100"), limit("50")
	g := newRig(t, policies(budgeted{first, second}))
	g.store.afterSwap = func() { g.elsewhere(second).pay("50", "rival") }
	wantEqual(t, "the approvals", g.approves("30"), "false")
	wantEqual(t, "the status under the first budget alone", g.elsewhere(first).pay("100", "all").Status, docket.Approved)
}

func TestAReservationThatARetryReliesOnIsNotGivenBack(t *testing.T) {
	first, second := limit("100"), limit("50")
	g := newRig(t, policies(budgeted{first, second}))
	g.store.afterSwap = func() {
		g.elsewhere(second).pay("50", "rival")
		g.store.beforeRead = func() { g.elsewhere(first).pay("30", "retried") }
	}
	wantEqual(t, "the status", g.pay("30", "retried").Status, docket.Approved)
	wantEqual(t, "the approvals of the first budget alone", g.elsewhere(first).approves("71", "70"), "false true")
}

func TestACountOfFilingsIncludesWhatAPersonDecides(t *testing.T) {
	once := docket.Charge{Budget: "once", Amount: val("1"), Max: val("1"), Window: time.Hour, Filings: true}
	g := newRig(t, policies(byAmountPolicy("5000", toCy), budgeted{once}))
	wantEqual(t, "the approvals", g.approves("5000", "40"), "false false")
	g.pass(2 * time.Hour)
	wantEqual(t, "the approvals once the window has passed", g.approves("40", "40"), "true false")
}

func byAmountPolicy(amount string, verdict docket.Verdict) docket.Policy {
	var cfg docket.Config
	byAmount(map[string]docket.Verdict{amount: verdict})(&cfg)
	return cfg.Policies[0]
}

func TestAnAmendmentCannotLeanOnABudgetAndSpendsNothing(t *testing.T) {
	g := newRig(t, policies(byAmountPolicy("500", confirmation), budgeted{limit("100")}, named("rest", toCy)))
	wantRefusal(t, failure(g.decide("ana", g.file("500"), amending("amount", "40"))), docket.ErrAmendmentNeedsReview)
	wantEqual(t, "the approvals", g.approves("100"), "true")
}

func TestNoWindowEverHoldsMoreThanItsBudget(t *testing.T) {
	seeded.Check(t, func(draw *rapid.T) {
		g := newRig(t, policies(budgeted{limit("100")}))
		g.store.bulk = true
		approved := map[string]*docket.Record{}
		within := func(window time.Duration) *big.Rat {
			total := new(big.Rat)
			for _, r := range approved {
				if amount, _ := new(big.Rat).SetString(r.Values()["amount"].String()); g.now.Sub(r.FiledAt.Time()) <= window {
					total.Add(total, amount)
				}
			}
			return total
		}
		for range 40 {
			g.pass(time.Duration(rapid.IntRange(0, 900).Draw(draw, "seconds")) * time.Second)
			amount := big.NewRat(rapid.Int64Range(0, 6000).Draw(draw, "cents"), 100)
			filing := must(g.File(t.Context(), saying(""), keyed(amount.FloatString(2), rapid.IntRange(0, 60).Draw(draw, "key"))))
			if filing.Record.Status == docket.Approved {
				approved[filing.Record.EntryID] = filing.Record
			} else if !filing.Replayed && amount.Add(amount, within(62*time.Minute)).Cmp(big.NewRat(100, 1)) <= 0 {
				draw.Fatal("an amount was refused though there was room, even with the oldest slot counted whole")
			}
			if total := within(time.Hour); total.Cmp(big.NewRat(100, 1)) > 0 {
				draw.Fatalf("%s was approved within an hour", total.FloatString(2))
			}
		}
	})
}

func TestRacingFilingsFillABudgetExactly(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		g := newRig(t, policies(budgeted{limit("100")}), func(cfg *docket.Config) { cfg.Store = store })
		var approved sync.Map
		var racers sync.WaitGroup
		for n := range 16 {
			racers.Go(func() {
				if r := g.pay("20", n/2); r.Status == docket.Approved {
					approved.Store(r.EntryID, true)
				}
			})
		}
		racers.Wait()
		count := 0
		for range approved.Range {
			count++
		}
		wantEqual(t, "the number approved", count, 5)
	})
}

// routing is a budgeted policy that sends what fits to a reviewer.
type routing struct{ budgeted }

func (routing) Evaluate(context.Context, docket.Subject) (*docket.Verdict, error) { return &toCy, nil }

func TestABudgetedPolicyThatSurelyMatchesIsNotCalledUndecided(t *testing.T) {
	unsure := confirmation
	unsure.Undecided = true
	r := newRig(t, policies(named("unsure", unsure), routing{budgeted{limit("100")}})).pay("40", "once")
	wantEqual(t, "the policy", r.Policy.ID, "small")
	wantEqual(t, "the warnings", strings.Join(r.Warnings, " "), "")
}
