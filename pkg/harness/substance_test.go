package harness_test

import (
	"slices"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/harness"
	"github.com/docket/docket/pkg/tool"
)

func TestCheckSubstance(t *testing.T) {
	field := func(name, value string, source affidavit.Source, mandatory bool) []affidavit.Field {
		return []affidavit.Field{{
			Name: name, Value: affidavit.MustParseValue(value), IsMandatory: mandatory,
			Provenance: affidavit.NewChain(affidavit.Tag{Source: source}),
		}}
	}
	for _, c := range []struct {
		operation tool.Operation
		fields    []affidavit.Field
		want      []string
	}{
		{tool.Create, nil, []string{"(affidavit): the affidavit has no fields"}},
		{tool.Create, field("id", `1`, "", true), []string{"id: the field has no provenance"}},
		{tool.Create, field("id", `0`, affidavit.Empty, true), []string{"id: the field has a value, but its provenance is Empty"}},
		{tool.Create, field("id", `" "`, affidavit.Empty, true), nil},
		{tool.Create, field("id", `null`, affidavit.Empty, true), nil},
		{tool.Update, field("id", `1`, affidavit.Inferred, false), []string{"id: the tool requires the field, but the affidavit does not mark it mandatory"}},
		{tool.Create, field("note", `1`, affidavit.Inferred, false), []string{"id: the tool requires the field, but the affidavit leaves it out"}},
		{tool.Update, field("note", `1`, affidavit.Inferred, false), nil},
	} {
		declared := &tool.Tool{Name: "t", Operation: c.operation, Fields: []docket.FieldSpec{{Name: "id", Required: true}, {Name: "note"}}}
		var got []string
		for _, failure := range harness.CheckSubstance(declared, "a", &affidavit.Affidavit{Fields: c.fields}) {
			got = append(got, failure.Field+": "+failure.Reason)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s of %v: got %q, want %q", c.operation, c.fields, got, c.want)
		}
	}
}
