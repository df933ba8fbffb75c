package harness_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/harness"
	"github.com/docket/docket/pkg/tool"
)

// suiteOf is one of the example's tools with one fixture.
func suiteOf(toolName string, cases ...harness.Case) harness.Suite {
	c := exampleconfig.Load()
	return harness.Suite{Tools: []tool.Tool{*c.Tool(toolName)}, Gate: c.Gate(), Fixtures: []harness.Fixture{{Tool: toolName, Cases: cases}}}
}

func said(turns ...string) (history []harness.Message) {
	for _, turn := range turns {
		history = append(history, harness.Message{Role: "user", Content: turn})
	}
	return history
}

func refund(name string) harness.Case {
	args := map[string]affidavit.Value{"orderId": affidavit.Text("ORD-17"), "amount": affidavit.MustParseValue("40")}
	return harness.Case{Name: name, History: said("Refund 40 on ORD-17"), Call: tool.Call{Args: args}}
}

func editFields(edit func(*affidavit.Field)) harness.Projection {
	return func(_ context.Context, _ docket.Turn, _ *docket.Proposal, a *affidavit.Affidavit) (*affidavit.Affidavit, error) {
		for i := range a.Fields {
			edit(&a.Fields[i])
		}
		return a, nil
	}
}

func wantFailures(t *testing.T, suite harness.Suite, want ...string) {
	t.Helper()
	result, err := harness.Verify(t.Context(), suite)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	if !result.Passed {
		got = strings.Split(result.String(), "\n")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const allEmpty = `substance failure: issue_refund, case "(all cases)", field "(affidavit)": no case has a field with provenance other than Empty`

func TestAHollowProjectionPassesAShapeAssertionAndFailsVerify(t *testing.T) {
	c, shapeHeld := refund("a"), false
	c.Assert = func(a *affidavit.Affidavit) bool {
		shapeHeld = len(a.Fields) == 2 && a.Field("amount") != nil
		return shapeHeld
	}
	suite := suiteOf("issue_refund", c)
	suite.Project = editFields(func(f *affidavit.Field) { f.Provenance.Current.Source = affidavit.Empty })
	wantFailures(t, suite,
		`substance failure: issue_refund, case "a", field "orderId": the field has a value, but its provenance is Empty`,
		`substance failure: issue_refund, case "a", field "amount": the field has a value, but its provenance is Empty`,
		allEmpty)
	if !shapeHeld {
		t.Error("the assertion on shape should have held")
	}
}

func TestOneEmptyCaseIsAllowedButNotAFixtureOfThem(t *testing.T) {
	nothing := harness.Case{Name: "nothing said"}
	wantFailures(t, suiteOf("issue_refund", nothing, refund("a")))
	wantFailures(t, suiteOf("issue_refund", refund("a"), nothing))
	wantFailures(t, suiteOf("issue_refund", nothing), allEmpty)
}

func TestEveryToolNeedsAFixtureWithCases(t *testing.T) {
	suite := suiteOf("issue_refund")
	suite.Tools = exampleconfig.Load().Tools[:3]
	suite.Fixtures = append(suite.Fixtures, harness.Fixture{Tool: "refund", File: "refund.yaml", Cases: []harness.Case{refund("a")}})
	wantFailures(t, suite,
		`missing fixture: update_customer: the tool has no fixture`,
		`missing fixture: close_account: the tool has no fixture`,
		`fixture failure: issue_refund: the fixture has no cases, so it proves nothing`,
		`fixture failure: refund.yaml: refund: unknown tool "refund"`)
	if _, err := harness.Verify(t.Context(), harness.Suite{}); err == nil {
		t.Error("a suite with no tools should be an error")
	}
}

func TestACaseThatCannotRunOrSaysNoIsOneFixtureFailure(t *testing.T) {
	for want, spoil := range map[string]func(*harness.Suite, *harness.Case){
		`: the assertion returned false`: func(_ *harness.Suite, c *harness.Case) {
			c.Assert = func(*affidavit.Affidavit) bool { return false }
		},
		`: the assertion panicked: boom`: func(_ *harness.Suite, c *harness.Case) {
			c.Assert = func(*affidavit.Affidavit) bool { panic("boom") }
		},
		`: wireup-invalid: Inference is missing`: func(s *harness.Suite, _ *harness.Case) { s.Gate.Inference = nil },
		`: inference: the recorded output: unknown key "amount.valeu"`: func(_ *harness.Suite, c *harness.Case) {
			c.Inference = harness.Recorded(`{"amount": {"valeu": 40}}`)
		},
		`: the case panicked: boom`: func(s *harness.Suite, _ *harness.Case) {
			s.Project = editFields(func(*affidavit.Field) { panic("boom") })
		},
		`: projection: broken`: func(s *harness.Suite, _ *harness.Case) {
			s.Project = func(context.Context, docket.Turn, *docket.Proposal, *affidavit.Affidavit) (*affidavit.Affidavit, error) {
				return nil, errors.New("broken")
			}
		},
		`: invalid-request: issue_refund is an operation of kind update, so it needs an entityId`: func(s *harness.Suite, _ *harness.Case) {
			s.Tools[0].Operation = tool.Update
		},
		`: unknown role "human" in the history; use one of: user, assistant, system, tool`: func(_ *harness.Suite, c *harness.Case) {
			c.History[0].Role = "human"
		},
		`, field "amount": invalid-field: /amount must be a number`: func(_ *harness.Suite, c *harness.Case) {
			c.Call.Args["amount"] = affidavit.Text("40")
		},
		`, field "amount": the value is 40, expected 41`: func(_ *harness.Suite, c *harness.Case) {
			c.Expect.Fields = map[string]harness.ExpectedField{"amount": {Value: new(affidavit.MustParseValue("41"))}}
		},
		`, field "amount": the source is Inferred, expected Conversation`: func(_ *harness.Suite, c *harness.Case) {
			c.History = []harness.Message{{Role: "user", Content: "Refund it"}, {Role: "assistant", Content: "40?"}}
			c.Expect.Fields = map[string]harness.ExpectedField{"amount": {Source: affidavit.Conversation}}
		},
		`, field "reason": the affidavit has no such field`: func(_ *harness.Suite, c *harness.Case) {
			c.Expect.Fields = map[string]harness.ExpectedField{"reason": {}}
		},
		`: the requirement is StandingOrder, expected MultiParty: policy "small-refund" matched`: func(_ *harness.Suite, c *harness.Case) {
			c.Expect.Requirement = docket.MultiParty
		},
		`: the requirement is ReviewerConfirmation, expected StandingOrder: no policy matched`: func(_ *harness.Suite, c *harness.Case) {
			c.Call.Args["amount"] = affidavit.MustParseValue("41")
			c.Expect.Requirement = docket.StandingOrder
		},
	} {
		suite := suiteOf("issue_refund", refund("a"))
		spoil(&suite, &suite.Fixtures[0].Cases[0])
		wantFailures(t, suite, `fixture failure: issue_refund, case "a"`+want)
	}
	wantFailures(t, suiteOf("issue_refund", refund("a"), refund("a")), `fixture failure: issue_refund, case "a": each case needs a name of its own`)
}

func TestOneCaseCanFailBothWaysAndItsAssertionCannotMendIt(t *testing.T) {
	c := harness.Case{Name: "a", Assert: func(a *affidavit.Affidavit) bool {
		a.Fields[0].Provenance.Current.Source = affidavit.Inferred
		return false
	}}
	wantFailures(t, suiteOf("issue_refund", c), `fixture failure: issue_refund, case "a": the assertion returned false`, allEmpty)
}

func TestEarlierTurnsCountOnlyWithDraftsAndOnlyInTheirOwnCase(t *testing.T) {
	upgrade := func(name string, want affidavit.Source, turns ...string) harness.Case {
		return harness.Case{
			Name: name, History: said(turns...),
			Call:   tool.Call{EntityID: "C-7", Args: map[string]affidavit.Value{"plan": affidavit.Text("pro")}},
			Expect: harness.Expectation{Fields: map[string]harness.ExpectedField{"plan": {Source: want}}},
		}
	}
	wantFailures(t, suiteOf("update_customer", upgrade("a", affidavit.Conversation, "Go pro", "Yes"), upgrade("b", affidavit.Inferred, "Yes")))
	suite := suiteOf("update_customer", upgrade("a", affidavit.Inferred, "Go pro", "Yes"))
	suite.Tools[0].Drafts = false
	wantFailures(t, suite)
}

func TestTheHostsStoreIsLeftAlone(t *testing.T) {
	c := refund("a")
	c.Expect.Requirement = docket.StandingOrder
	suite := suiteOf("issue_refund", c)
	suite.Gate.Store = struct{ *memstore.Store }{} // Any call would panic.
	wantFailures(t, suite)
}

func TestCancellationEndsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	first, second := refund("a"), refund("b")
	first.Assert = func(*affidavit.Affidavit) bool { cancel(); return true }
	second.Inference = func(context.Context, docket.Turn, *docket.Proposal) (map[string]docket.Guess, error) {
		if ctx.Err() != nil {
			t.Error("a case ran after the cancellation")
		}
		return nil, context.Canceled
	}
	for _, suite := range []harness.Suite{suiteOf("issue_refund", second), suiteOf("issue_refund", first, second)} {
		if result, err := harness.Verify(ctx, suite); result != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("got %v and %v, want only the cancellation", result, err)
		}
	}
}

type fatalRecorder struct {
	testing.TB
	message string
}

func (r *fatalRecorder) Fatalf(format string, args ...any) { r.message = fmt.Sprintf(format, args...) }

func TestRequireFailsTheTestWithEveryFailure(t *testing.T) {
	recorder := &fatalRecorder{TB: t}
	harness.Require(recorder, suiteOf("issue_refund", harness.Case{Name: "a"}))
	if !strings.Contains(recorder.message, allEmpty) {
		t.Errorf("got %q", recorder.message)
	}
}
