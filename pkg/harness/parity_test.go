package harness_test

import (
	"fmt"
	"testing"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/harness"
	"github.com/docket/docket/pkg/tool"
)

func TestEachParityCheckReportsBothDirectionsAndTakesExemptions(t *testing.T) {
	used := []string{"d", "b", "c"}
	for name, check := range map[string]func(exempt ...string) harness.Parity{
		"fields": func(exempt ...string) harness.Parity {
			return harness.FieldParity(&tool.Tool{Fields: []docket.FieldSpec{{Name: "a"}, {Name: "b"}}}, used, exempt...)
		},
		"tool names": func(exempt ...string) harness.Parity {
			return harness.ToolNameParity([]tool.Tool{{Name: "a"}, {Name: "b"}}, used, exempt...)
		},
		"context keys": func(exempt ...string) harness.Parity {
			return harness.ContextKeyParity([]string{"a", "b"}, used, exempt...)
		},
		"error codes": func(exempt ...string) harness.Parity {
			return harness.ErrorCodeParity([]string{"a", "b"}, used, exempt...)
		},
	} {
		if p := check(); fmt.Sprint(p.Undeclared, p.Orphaned) != "[c d] [a]" || p.Err() == nil {
			t.Errorf("%s: got %+v", name, p)
		}
		if err := check("a", "c", "d").Err(); err != nil {
			t.Errorf("%s, all exempt: %v", name, err)
		}
		if p := check("a", "b", "c", "d"); fmt.Sprint(p.StaleExemptions) != "[b]" || p.Err() == nil {
			t.Errorf("%s, one exemption too many: got %+v", name, p)
		}
	}
}

func TestANameThatTwoToolsShareIsAmbiguous(t *testing.T) {
	p := harness.ToolNameParity([]tool.Tool{{Name: "a"}, {Name: "a"}, {Name: "b"}}, []string{"a", "b", "b", "b"})
	if fmt.Sprint(p.Ambiguous) != "[a b]" || p.Err() == nil {
		t.Errorf("got %+v", p)
	}
}
