package harness

import (
	"slices"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/tool"
)

// CheckSubstance is the check that Verify runs on every affidavit: it has
// fields, each has provenance, no value is tagged Empty, and what the tool
// requires is marked mandatory. An Empty field with no value passes, required
// or not: whether to approve that is a reviewer's question.
func CheckSubstance(t *tool.Tool, caseName string, a *affidavit.Affidavit) (failures []Failure) {
	here := Failure{Tool: t.Name, Case: caseName}
	fail := func(field, reason string) { here.record(&failures, Failure{Field: field, Reason: reason}) }
	if a == nil || len(a.Fields) == 0 {
		fail(WholeAffidavit, "the affidavit has no fields")
		return failures
	}
	for _, field := range a.Fields {
		if !field.Source().Valid() {
			fail(field.Name, "the field has no provenance")
		}
		if field.IsHollow() {
			fail(field.Name, "the field has a value, but its provenance is Empty")
		}
	}
	for _, spec := range t.Fields {
		switch field := a.Field(spec.Name); {
		case spec.Required && field != nil && !field.IsMandatory:
			fail(spec.Name, "the tool requires the field, but the affidavit does not mark it mandatory")
		case spec.Required && field == nil && t.Operation == tool.Create:
			fail(spec.Name, "the tool requires the field, but the affidavit leaves it out")
		}
	}
	return failures
}

func isSubstantive(a *affidavit.Affidavit) bool {
	return slices.ContainsFunc(a.Fields, func(f affidavit.Field) bool { return f.Source().Outranks(affidavit.Empty) })
}
