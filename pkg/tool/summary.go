package tool

import (
	"strings"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/internal/value/template"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// maxSummarized is how many characters one value may take in a summary.
const maxSummarized = 120

// Summarize fills the summary of r's tool with the values that r would write. It is empty if the tool has none.
func Summarize(r *docket.Record) string {
	if r.Summary == "" {
		return ""
	}
	values := affidavit.Object(r.Values())
	return template.Fill(r.Summary, func(at string) string {
		value, _ := pointer.Get(values, at)
		return shorten(inWords(value), maxSummarized)
	})
}

func inWords(value affidavit.Value) string {
	text, isText := value.Text()
	switch {
	case value.IsBlank():
		return "(none)"
	case isText:
		return text
	case toolschema.IsMoney(value):
		amount, _ := pointer.Get(value, "/amount")
		currency, _ := pointer.Get(value, "/currency")
		return inWords(amount) + " " + inWords(currency)
	case value.Type() == affidavit.TypeNumber && strings.ContainsAny(value.String(), "eE"):
		return string(value.Canonical()) // 1e6 is too easily taken for a small number.
	default:
		return value.String()
	}
}
