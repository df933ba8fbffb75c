package config_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/wire"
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
	proposal, err := c.Tool(toolName).Propose(call)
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
