package tool_test

import (
	"errors"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

var amount = docket.FieldSpec{Name: "amount", Kind: docket.KindNumber}

func TestAHostsOwnAmendmentCheckRunsAfterTheKindIsChecked(t *testing.T) {
	unlucky := errors.New("unlucky")
	cfg := tool.WithPorts(docket.Config{CheckAmendment: func(_ docket.FieldSpec, value affidavit.Value) error {
		if value.String() != "12" {
			return unlucky
		}
		return nil
	}})
	for value, want := range map[string]error{`12`: nil, `13`: unlucky, `"12"`: docket.ErrInvalidField} {
		if got := cfg.CheckAmendment(amount, affidavit.MustParseValue(value)); !errors.Is(got, want) {
			t.Errorf("%s gave %v, want %v", value, got, want)
		}
	}
}

func TestEvidenceMustFitItsFieldEvenIfBlank(t *testing.T) {
	refund := tool.Tool{Name: "refund", EntityType: "Refund", Operation: tool.Create, Fields: []docket.FieldSpec{amount}}
	for value, want := range map[string]error{`40`: nil, `"40"`: docket.ErrInvalidField, `""`: docket.ErrInvalidField, `null`: docket.ErrInvalidField} {
		evidence := docket.Evidence{Value: affidavit.MustParseValue(value), Source: affidavit.External}
		if _, got := refund.Propose(tool.Call{Evidence: map[string]docket.Evidence{"amount": evidence}}); !errors.Is(got, want) {
			t.Errorf("%s gave %v, want %v", value, got, want)
		}
	}
}
