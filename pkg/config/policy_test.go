package config_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/tool"
)

// file files a call, given as JSON, and returns its record.
func file(t testing.TB, c *config.Config, toolName, utterance, callJSON string) *docket.Record {
	t.Helper()
	var call tool.Call
	if err := wire.UnmarshalClosed([]byte(callJSON), &call); err != nil {
		t.Fatal(err)
	}
	proposal, err := tool.Propose(c.Tools, toolName, call)
	if err != nil {
		t.Fatal(err)
	}
	proposal.UserID = "ana"
	cfg := c.Gate()
	cfg.Store = memstore.New()
	cfg.Authorize = func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return false, nil }
	gate, err := docket.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	turn := docket.Turn{ConversationID: "c", Channel: "test", Utterance: utterance}
	turn.TenantID = "acme"
	filing, err := gate.File(t.Context(), turn, proposal)
	if err != nil {
		t.Fatal(err)
	}
	return filing.Record
}

func TestTheFirstMatchingPolicyWins(t *testing.T) {
	c := exampleconfig.Load()
	for amount, want := range map[string]string{
		"50":                    "StandingOrder 10m0s",
		"50.01":                 "ReviewerConfirmation 10m0s",
		"1000.01":               "ReferralRequired 4h0m0s finance",
		"10001":                 "MultiParty 72h0m0s",
		"50.000000000000000001": "MultiParty 72h0m0s",
	} {
		r := file(t, c, "issue_refund", "Refund "+amount+" on ORD-17", `{"args": {"orderId": "ORD-17", "amount": `+amount+`}}`)
		got := strings.TrimSpace(fmt.Sprint(r.Requirement.Kind, " ", r.ExpiresAt.Time().Sub(r.FiledAt.Time()), " ", r.Reviewer.Group))
		if got != want {
			t.Errorf("a refund of %s needs %s, want %s", amount, got, want)
		}
	}
}

func parse(t testing.TB, text string) *config.Config {
	t.Helper()
	c, err := config.Parse("docket.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAPolicyWithNoToolsOrConditionMatchesEverything(t *testing.T) {
	c := parse(t, everyKind+`policies: [{id: all, version: 1.10, require: ReferralRequired, reason: Frozen for the audit.}]`)
	r := file(t, c, "remove", "", `{"entityId": "o-1"}`)
	if *r.Policy != (api.PolicyRef{ID: "all", Version: "1.10"}) || r.Blocked == nil || !slices.Contains(r.Warnings, "Frozen for the audit.") {
		t.Errorf("got policy %v, blocked %v and warnings %q", r.Policy, r.Blocked, r.Warnings)
	}
}

func TestTheCardSaysWhenAPolicyCouldNotBeDecided(t *testing.T) {
	r := file(t, exampleconfig.Load(), "issue_refund", "", `{"args": {"orderId": "ORD-1"}}`)
	if want := "Policy huge-refund applies because its condition could not be decided."; !slices.Contains(r.Warnings, want) {
		t.Errorf("got warnings %q, want %q", r.Warnings, want)
	}
}

func TestAConditionIsEvaluatedUntypedForAToolThatLeftTheConfig(t *testing.T) {
	c := parse(t, everyKind+`policies:
  - {id: auto, version: 1, when: userId == "bo", require: StandingOrder}
  - {id: refer, version: 1, when: entityId == "a-1", require: ReferralRequired}`)
	c.Tools = exampleconfig.Load().Tools
	if r := file(t, c, "close_account", "", `{"entityId": "a-1"}`); r.Policy == nil || r.Policy.ID != "refer" {
		t.Errorf("got policy %v, want refer", r.Policy)
	}
}

func TestAPolicyReliesOnEverySourceAboveConversation(t *testing.T) {
	want := []affidavit.Source{affidavit.UserStated, affidavit.External, affidavit.Computed}
	if got := exampleconfig.Load().Policies[0].Describe().Inputs; !slices.Equal(got, want) {
		t.Errorf("got inputs %v, want %v", got, want)
	}
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		exampleconfig.Load()
	}
}

func BenchmarkThreePolicies(b *testing.B) {
	c := exampleconfig.Load()
	r := file(b, c, "issue_refund", "Refund 400 on ORD-17", `{"args": {"orderId": "ORD-17", "amount": 400}}`)
	for b.Loop() {
		for _, policy := range c.Policies {
			if verdict, _ := policy.Evaluate(b.Context(), docket.Subject{ToolName: r.ToolName, Affidavit: r.Affidavit}); verdict != nil {
				b.Fatal("a policy matched")
			}
		}
	}
}

func TestPoliciesAreSafeToShare(t *testing.T) {
	c := exampleconfig.Load()
	for amount, want := range map[string]string{"1001": "large-refund", "10001": "huge-refund"} {
		t.Run(amount, func(t *testing.T) {
			t.Parallel()
			for range 50 {
				if r := file(t, c, "issue_refund", "", `{"args": {"amount": `+amount+`}}`); r.Policy == nil || r.Policy.ID != want {
					t.Fatalf("got policy %v, want %s", r.Policy, want)
				}
			}
		})
	}
}
