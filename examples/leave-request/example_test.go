package leaverequest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/harness"
	"github.com/docket/docket/pkg/tool"
)

var requestLeave = tool.Tool{
	Name: "request_leave", EntityType: "LeaveRequest", Operation: tool.Create, Drafts: true,
	Fields: []docket.FieldSpec{
		{Name: "employee", Kind: docket.KindText, Required: true},
		{Name: "startDate", Kind: docket.KindDate, Required: true},
		{Name: "endDate", Kind: docket.KindDate, Required: true},
		{Name: "leaveType", Kind: docket.KindEnum, Required: true, AllowedValues: []affidavit.Value{
			affidavit.Text("Annual"), affidavit.Text("Sick"), affidavit.Text("Unpaid"),
		}},
		{Name: "days", Kind: docket.KindNumber},
		{Name: "reason", Kind: docket.KindText, Required: true},
	},
}

const modelOutput = `{
	"startDate": {"value": "2026-08-03", "confidence": 0.95},
	"endDate":   {"value": "2026-08-07", "confidence": 0.95},
	"leaveType": {"value": "Annual", "confidence": 0.90},
	"reason":    {"value": "Family event", "confidence": 0.85}
}`

func leaveSuite(assert func(*affidavit.Affidavit) bool) harness.Suite {
	return harness.Suite{
		Tools: []tool.Tool{requestLeave},
		Gate:  tool.WithPorts(docket.Config{Inference: harness.Recorded(modelOutput)}),
		Fixtures: []harness.Fixture{{Tool: "request_leave", Cases: []harness.Case{{
			Name: "annual leave",
			History: []harness.Message{
				{Role: "user", Content: "I need annual leave from 2026-08-03 to 2026-08-07, I'll be at a family event."},
			},
			Assert: assert,
		}}}},
	}
}

// Nobody named the employee, so that field is Empty. That is the truth, and it passes.
func Example() {
	suite := leaveSuite(func(a *affidavit.Affidavit) bool {
		for _, field := range a.Fields {
			fmt.Println(field.Name, field.Value, field.Source(), field.Provenance.Current.Confidence)
		}
		return a.Field("leaveType").Value == affidavit.Text("Annual")
	})
	result, err := harness.Verify(context.Background(), suite)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
	// Output:
	// employee null Empty 0
	// startDate "2026-08-03" Conversation 0.95
	// endDate "2026-08-07" Conversation 0.95
	// leaveType "Annual" Conversation 0.9
	// reason "Family event" Conversation 0.85
	// passed
}

// A projection loses every value and tag. The case asserts on shape alone and is content; Verify is not.
func Example_hollowProjection() {
	suite := leaveSuite(func(a *affidavit.Affidavit) bool { return len(a.Fields) == 5 })
	suite.Project = func(_ context.Context, _ docket.Turn, _ *docket.Proposal, a *affidavit.Affidavit) (*affidavit.Affidavit, error) {
		for i := range a.Fields {
			a.Fields[i].Value = affidavit.Value{}
			a.Fields[i].Provenance = affidavit.NewChain(affidavit.Tag{Source: affidavit.Empty})
		}
		return a, nil
	}
	result, err := harness.Verify(context.Background(), suite)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
	// Output:
	// substance failure: request_leave, case "(all cases)", field "(affidavit)": no case has a field with provenance other than Empty
}

// The write reads a field that no reviewer sees, and drops one that they approved.
func Example_fieldParity() {
	consumed := []string{"employee", "startDate", "endDate", "leaveType", "halfDay", "createdAt"}
	fmt.Println(harness.FieldParity(&requestLeave, consumed, "createdAt", "days").Err())
	// Output:
	// request_leave: field "halfDay" is consumed but not declared
	// request_leave: field "reason" is declared but never consumed
}
