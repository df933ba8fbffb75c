package demo_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/cli/demo"
	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestTheLinkOpensSixCardsAndWhatIsApprovedThereRuns(t *testing.T) {
	server := testserver.Start(t, testserver.Options{})
	ctx, interrupt := context.WithTimeout(t.Context(), 2*time.Minute)
	defer interrupt()
	printed, screen := io.Pipe()
	sign := func(who auth.Identity) (string, error) { return server.Token(who), nil }
	script := must(demo.New(server.URL, sign, &termcard.Screen{Writer: screen, Width: 200}))
	go func() { screen.CloseWithError(script.Invite(ctx)) }()

	lines := bufio.NewScanner(printed)
	after := func(text string) string {
		t.Helper()
		for lines.Scan() {
			if _, rest, found := strings.Cut(lines.Text(), text); found {
				return rest
			}
		}
		t.Fatalf("the demo never printed %q: %v", text, lines.Err())
		return ""
	}
	visitor := must(client.New(client.Config{URL: server.URL, Tokens: client.Token(after(server.URL + "/#token="))}))
	after("Open the link")
	var (
		inbox  []docket.Entry
		traces []trace.Trace
	)
	for record, err := range visitor.Inbox(ctx) {
		inbox, traces = append(inbox, must(record, err).Entry), append(traces, record.Trace)
	}
	if len(inbox) != 6 {
		t.Fatalf("%d cards are waiting", len(inbox))
	}
	invented, update, referral, several := inbox[0], inbox[1], inbox[2], inbox[3]
	if invented.Affidavit.Field("amount").Source() != affidavit.Inferred || update.Affidavit.OperationType != affidavit.Update ||
		referral.Requirement.Kind != docket.ReferralRequired || len(several.Approvals) != 1 {
		t.Errorf("the cards are not as the demo says: %+v", inbox)
	}

	lookalike, planted := traces[2]["/orderId"].Doubts, traces[4]
	if len(lookalike) != 1 || lookalike[0].Kind != trace.Lookalike || traces[2]["/amount"].Origin != trace.Person ||
		planted["/iban"].Origin != trace.Untrusted || planted["/lines/1/sku"].Origin != trace.System || planted["/total"].Origin != trace.Person {
		t.Errorf("the traces are not as the demo says: %+v", traces)
	}
	if taken, picked := traces[5]["/total"].Doubts, traces[5]["/lines/0/sku"].Record; len(taken) == 0 || taken[0].Kind != trace.Negated || picked == nil {
		t.Errorf("the correction or the record is missing: %+v", traces[5])
	}

	approve := api.DecideRequest{Decision: docket.Approve}
	for _, step := range []struct {
		entry    docket.Entry
		decision api.DecideRequest
		printed  string
	}{
		{invented, api.DecideRequest{Decision: docket.Approve, Amendments: affidavit.Amendments{"amount": affidavit.MustParseValue("18")}},
			`Ran issue_refund orderId="ORD-52" amount=18 `},
		{update, approve, `Ran update_customer CUS-204: email="accounts@example.com"`},
		{referral, api.DecideRequest{Decision: docket.Reject, Reason: "\x1b[2Jno"}, "rejected by bo: <U+001B>[2Jno"},
		{several, approve, "amount=18000"},
	} {
		must(visitor.Decide(ctx, step.entry.EntryID, step.decision))
		after(step.printed)
	}

	interrupt()
	if _, err := io.ReadAll(printed); !errors.Is(err, context.Canceled) {
		t.Errorf("the demo ended with %v", err)
	}
}
