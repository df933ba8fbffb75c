// Package harness proves that a host's tools swear to something. A suite can be
// green while every card comes out blank, if its tests only assert on shape.
// Verify asks of every tool, whatever its tests assert, whether the provenance
// is real. The parity checks find lists of names that have drifted apart.
package harness

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// A Suite is a host's tools, its wiring of the gate, and the fixtures that prove them.
type Suite struct {
	Tools []tool.Tool
	// Gate is the host's ports and policies, from config.Config.Gate or
	// tool.WithPorts. Its Store is never used: each case gets an empty one.
	Gate     docket.Config
	Fixtures []Fixture
	// Project, if set, puts the host's own projection under test.
	Project Projection
	// Policies are those that some case should reach, such as a config's. Strict makes it a failure if none does.
	Policies []docket.Policy
	Strict   bool
}

// A Projection is a host's own step from the affidavit that the gate swore to
// the one that the host files, as prepared fields, or shows.
type Projection func(context.Context, docket.Turn, *docket.Proposal, *affidavit.Affidavit) (*affidavit.Affidavit, error)

// Verify checks that every tool has a fixture, and runs every case. Nothing
// turns a check off. Failures come in the order of the suite's tools, fixtures and
// cases. The error is for a run that was cancelled or had no tools to check.
func Verify(ctx context.Context, suite Suite) (*Result, error) {
	if len(suite.Tools) == 0 {
		return nil, errors.New("there are no tools to verify")
	}
	result := &Result{MissingFixtures: []Failure{}, FixtureFailures: []Failure{}, SubstanceFailures: []Failure{}}
	for i, t := range suite.Tools {
		// An open tool declares nothing that a fixture could check.
		if !t.IsOpen() && !slices.ContainsFunc(suite.Fixtures, func(f Fixture) bool { return tool.Find(suite.Tools, f.Tool) == &suite.Tools[i] || f.Tool == t.Name }) {
			result.MissingFixtures = append(result.MissingFixtures, Failure{Tool: t.Name, Reason: "the tool has no fixture"})
		}
	}
	var reached []string
	for _, fixture := range suite.Fixtures {
		if err := suite.verifyFixture(ctx, fixture, result, &reached); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.UnreachedPolicies = unreached(suite.Policies, reached)
	result.Passed = len(result.MissingFixtures)+len(result.FixtureFailures)+len(result.SubstanceFailures) == 0 &&
		(!suite.Strict || len(result.UnreachedPolicies) == 0)
	return result, nil
}

// Require is Verify for a test, which it ends with every failure listed.
func Require(t testing.TB, suite Suite) {
	t.Helper()
	if result, err := Verify(t.Context(), suite); err != nil {
		t.Fatal(err)
	} else if !result.Passed {
		t.Fatalf("compliance check failed:\n%s", result)
	}
}

func (s *Suite) verifyFixture(ctx context.Context, fixture Fixture, result *Result, reached *[]string) error {
	here := Failure{Tool: fixture.Tool, File: fixture.File}
	declared := tool.Find(s.Tools, fixture.Tool)
	switch {
	case declared == nil:
		here.record(&result.FixtureFailures, failuref("", "unknown tool %q", fixture.Tool))
		return nil
	case len(fixture.Cases) == 0:
		here.record(&result.FixtureFailures, failuref("", "the fixture has no cases, so it proves nothing"))
		return nil
	}

	var projected, substantive bool
	names := map[string]bool{}
	for _, c := range fixture.Cases {
		here.Case, here.Line = c.Name, c.Line
		if c.Name == "" || names[c.Name] {
			here.record(&result.FixtureFailures, failuref("", "each case needs a name of its own"))
		}
		names[c.Name] = true

		r := run{suite: s, tool: declared, toolName: fixture.Tool, Case: c}
		if err := r.play(ctx); err != nil {
			return err
		}
		here.record(&result.FixtureFailures, r.fixtureFailures...)
		here.record(&result.SubstanceFailures, r.substanceFailures...)
		// A case that expects a requirement has already said whether it should be held.
		if r.hold != nil && c.Expect.Requirement == "" && c.Expect.Policy == "" {
			here.record(&result.Holds, failuref("", "%s", r.hold))
		}
		*reached = append(*reached, r.reached...)
		projected, substantive = projected || r.projected, substantive || r.substantive
	}
	if projected && !substantive {
		here.Case, here.Line = AllCases, 0
		here.record(&result.SubstanceFailures, failuref(WholeAffidavit, "no case has a field with provenance other than Empty"))
	}
	return nil
}
