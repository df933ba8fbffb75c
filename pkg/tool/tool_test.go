package tool_test

import (
	"errors"
	"maps"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

var amount = docket.FieldSpec{Name: "amount", Kind: docket.KindNumber}

func TestAHostsOwnAmendmentCheckRunsAfterTheKindIsChecked(t *testing.T) {
	unlucky := errors.New("unlucky")
	cfg := tool.WithPorts(docket.Config{CheckAmended: func(r *docket.Record) error {
		if r.Values()["amount"].String() != "12" {
			return unlucky
		}
		return nil
	}})
	for value, want := range map[string]error{`12`: nil, `13`: unlucky, `"12"`: docket.ErrInvalidField} {
		r := &docket.Record{Fields: []docket.FieldSpec{amount}}
		r.Amendments = affidavit.Amendments{"amount": affidavit.MustParseValue(value)}
		r.Affidavit = &affidavit.Affidavit{Fields: []affidavit.Field{{Name: "amount", Value: r.Amendments["amount"]}}}
		if got := cfg.CheckAmended(r); !errors.Is(got, want) {
			t.Errorf("%s gave %v, want %v", value, got, want)
		}
	}
}

func TestEvidenceMustFitItsFieldEvenIfBlank(t *testing.T) {
	refund := tool.Tool{Name: "refund", EntityType: "Refund", Operation: tool.Create, Fields: []docket.FieldSpec{amount}}
	for value, want := range map[string]error{`40`: nil, `"40"`: docket.ErrInvalidField, `""`: docket.ErrInvalidField, `null`: docket.ErrInvalidField} {
		evidence := docket.Evidence{Value: affidavit.MustParseValue(value), Source: affidavit.External}
		if _, got := tool.Propose([]tool.Tool{refund}, "refund", tool.Call{Evidence: map[string]docket.Evidence{"amount": evidence}}); !errors.Is(got, want) {
			t.Errorf("%s gave %v, want %v", value, got, want)
		}
	}
}

func TestARefusalNamesEveryFaultWithItsRemedy(t *testing.T) {
	booking := tool.Tool{Name: "book", EntityType: "Booking", Operation: tool.Create, Fields: []docket.FieldSpec{
		amount, {Name: "at", Kind: docket.KindDate}, {Name: "guests", Kind: docket.KindText, List: true},
	}}
	args := maps.Collect(affidavit.MustParseValue(`{"amount": "40", "at": "2026-08-03T19:00:00", "guests": [1, "Bo", 3], "tip": 1}`).Members())
	_, err := tool.Propose([]tool.Tool{booking}, "book", tool.Call{Args: args, Confidence: map[string]float64{"at": 2}})
	want := `invalid-field: /amount must be a number; ` +
		`/at must be a time with its offset from UTC, which is missing, as in 2026-08-03T09:30:00-07:00 or 2026-08-03T16:30:00Z; ` +
		`each of /guests/0 and /guests/2 must be a string; /tip is unknown and must be left out (the keys there are amount, at and guests); ` +
		`the confidence of field "at" must be from 0 to 1`
	if err == nil || err.Error() != want {
		t.Errorf("got  %v\nwant %s", err, want)
	}
}
