package docket_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func TestNewNamesEverythingThatIsMissingOrInvalid(t *testing.T) {
	_, err := docket.New(docket.Config{
		TTL: time.Microsecond, DraftTTL: -1, ExecuteWithin: -1, Policies: []docket.Policy{nil},
		Interceptors: []docket.Interceptor{nil}, Uncovered: map[string]api.CoverageGap{"search": "other"},
	})
	detail := wantRefusal(t, err, docket.ErrWireupInvalid).Detail
	for _, part := range []string{"Store", "Inference", "Previous", "Authorize", "; TTL", "DraftTTL", "ExecuteWithin", "Policies[0]", "Interceptors[0]", `Uncovered["search"]`} {
		if !strings.Contains(detail, part) {
			t.Errorf("%q does not name %s", detail, part)
		}
	}
}

func TestAMalformedProposalIsRefusedByName(t *testing.T) {
	prepared := func(chain affidavit.Chain) func(*docket.Turn, *docket.Proposal) {
		return func(_ *docket.Turn, p *docket.Proposal) {
			p.Prepared = []affidavit.Field{{Name: "order", Provenance: chain}}
		}
	}
	for cause, spoil := range map[string]func(*docket.Turn, *docket.Proposal){
		"no tenant":      func(turn *docket.Turn, _ *docket.Proposal) { turn.TenantID = "" },
		"UTF-8":          func(turn *docket.Turn, _ *docket.Proposal) { turn.TenantID = "acme\xff" },
		"not a UUID":     func(_ *docket.Turn, p *docket.Proposal) { p.EntryID = "call-1" },
		"proposed twice": func(_ *docket.Turn, p *docket.Proposal) { p.Fields[1].Name = "order" },
		"unknown source": prepared(affidavit.Chain{Current: affidavit.Tag{Source: affidavit.Inferred}, Prior: []affidavit.Tag{{Source: "Rumour"}}}),
		"no confidence":  prepared(affidavit.NewChain(affidavit.Tag{Source: affidavit.Empty, Confidence: 1})),
	} {
		turn, p := saying(""), refund("40")
		spoil(&turn, p)
		if refusal, ok := errors.AsType[*docket.Refusal](failure(newRig(t).File(t.Context(), turn, p))); !ok || !strings.Contains(refusal.Detail, cause) {
			t.Errorf("got %v, want a refusal that says %q", refusal, cause)
		}
	}
}

func TestAReplayOfOtherValuesSaysThatItDiffers(t *testing.T) {
	g := newRig(t)
	for _, call := range []struct {
		amount  string
		differs bool
	}{{"40", false}, {"40.0", false}, {"41", true}} {
		p := refund(call.amount)
		p.IdempotencyKey = "call-1"
		filing := must(g.File(t.Context(), saying(""), p))
		wantEqual(t, "differs for "+call.amount, filing.Differs, call.differs)
		wantEqual(t, "the stored amount", filing.Record.Affidavit.Values()["amount"], val("40"))
	}
}

// tenantBlind answers everything with one record.
type tenantBlind struct {
	docket.Store
	only *docket.Record
}

func (s tenantBlind) Get(context.Context, docket.Key) (*docket.Record, error) { return s.only, nil }

func (s tenantBlind) Create(context.Context, *docket.Record) (*docket.Record, error) {
	return s.only, nil
}

func TestTenantsStayApartOnAStoreThatIgnoresThem(t *testing.T) {
	g := newRig(t)
	theirs := g.stored(g.file("40"))
	g.rewire(func(cfg *docket.Config) { cfg.Store = tenantBlind{g.store, theirs} })
	stranger := saying("")
	stranger.Caller = docket.Caller{TenantID: "other", Principal: person("ana").Principal}

	wantRefusal(t, failure(g.Get(t.Context(), "other", theirs.EntryID)), docket.ErrEntryNotFound)
	wantRefusal(t, failure(g.Decide(t.Context(), stranger.Caller, theirs.EntryID, approve)), docket.ErrEntryNotFound)
	if filing, err := g.File(t.Context(), stranger, refund("40")); err == nil {
		t.Errorf("a filing was answered with an entry of %s", filing.Record.TenantID)
	}
}

func TestAMachineDecidesOnlyAsARelayThatNamesAPerson(t *testing.T) {
	g := newRig(t, anyoneDecides)
	id := g.file("40")
	wantRefusal(t, failure(g.Decide(t.Context(), agent, id, approve)), docket.ErrDecisionUnauthorized)

	relay := &docket.Principal{Kind: docket.Service, ID: "chat", Relay: &docket.Relay{MemberID: "ana", ChannelIdentity: "U1", MessageID: "m1"}}
	wantRefusal(t, failure(g.Decide(t.Context(), docket.Caller{TenantID: "other", Principal: relay}, id, approve)), docket.ErrEntryNotFound)
	r := must(g.Decide(t.Context(), docket.Caller{TenantID: tenant, Principal: relay}, id, approve))
	wantEqual(t, "the attestor", r.Attestation.By.Kind, api.ByMemberViaRelay)
	wantEqual(t, "the decider", r.Decision.By, "ana")
}

func TestAToolThatCanWritePastTheGateIsRefusedOrBlocked(t *testing.T) {
	execute := func(context.Context, affidavit.Value) error { t.Error("the tool ran"); return nil }
	for gap, tool := range map[api.CoverageGap]docket.WriteTool{
		api.NoExecute:        {},
		api.ProviderExecuted: {Execute: execute, RunsAt: api.ProviderExecuted},
		api.HostedMCP:        {Execute: execute, RunsAt: api.HostedMCP},
	} {
		tool.Proposal = *refund("40")
		g := newRig(t)
		wantRefusal(t, failure(g.Wrap(t.Context(), tool)), docket.ErrCoverageRefused)

		g.rewire(anyoneDecides, byAmount(map[string]docket.Verdict{"40": standingOrder}), func(cfg *docket.Config) {
			cfg.Uncovered = map[string]api.CoverageGap{"refund": gap}
		})
		r := must(must(g.Wrap(t.Context(), tool))(t.Context(), saying(""), tool.Proposal.Args)).Record
		wantEqual(t, "the status despite a Standing Order", r.Status, docket.Pending)
		wantEqual(t, "the category", r.Blocked.Category, gap)
		wantRefusal(t, failure(g.decide("ana", r.EntryID, approve)), docket.ErrDecisionNotPending)
	}
}

func TestADraftCarriesTheLatestWordsToItsOwnToolOnce(t *testing.T) {
	g := newRig(t)
	for _, amount := range []string{"40", "45"} {
		turn := saying("Make it " + amount)
		turn.MessageID = "said-" + amount
		testenv.Conforms(t, "draft", must(g.Draft(t.Context(), turn, refund(amount))))
	}
	amountOf := func(tool, amount string) affidavit.Tag {
		p := refund(amount)
		p.ToolName, p.UseDraft = tool, true
		return must(g.Swear(t.Context(), saying("Go ahead"), p)).Field("amount").Provenance.Current
	}
	wantEqual(t, "the replaced amount", amountOf("refund", "40").Source, affidavit.Inferred)
	wantEqual(t, "another tool's amount", amountOf("credit", "45").Source, affidavit.Inferred)
	wantEqual(t, "the message", must(amountOf("refund", "45").Binding.Decode()).(affidavit.Span).MessageID, "said-45")

	p := refund("45")
	p.UseDraft = true
	wantEqual(t, "the filed amount", must(g.File(t.Context(), saying("Go ahead"), p)).Record.Affidavit.Field("amount").Source(), affidavit.Conversation)
	wantEqual(t, "the amount after filing", amountOf("refund", "45").Source, affidavit.Inferred)
}

func TestADraftTakesNoPreparedFields(t *testing.T) {
	p := refund("40")
	p.Prepared = []affidavit.Field{}
	wantRefusal(t, failure(newRig(t).Draft(t.Context(), saying("40"), p)), docket.ErrInvalidRequest)
}

func TestAContextIsAnObjectKeptForOneTenantsConversation(t *testing.T) {
	g := newRig(t)
	saved := val(`{"n":9007199254740993}`)
	wantEqual(t, "the error", g.SaveContext(t.Context(), tenant, "c-1", saved), nil)
	wantRefusal(t, g.SaveContext(t.Context(), tenant, "c-1", val("[]")), docket.ErrInvalidRequest)
	wantEqual(t, "the context", must(g.LoadContext(t.Context(), tenant, "c-1")), saved)
	wantEqual(t, "another tenant's", must(g.LoadContext(t.Context(), "other", "c-1")), affidavit.Value{})
}

func TestADamagedOrNewerStoredRecordIsRefusedByCause(t *testing.T) {
	g := newRig(t)
	stored := string(must(must(g.decide("ana", g.file("40"), amending("amount", "41"))).MarshalBinary()))
	for data, cause := range map[string]string{
		strings.Replace(stored, `"format":3`, `"format":4`, 1):    "upgrade Docket",
		strings.Replace(stored, `"amount":41`, `"amount":410`, 1): "do not match its hash",
		stored[:len(stored)/2]: "damaged",
		`{"format":2}`:         "missing",
	} {
		if err := new(docket.Record).UnmarshalBinary([]byte(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
