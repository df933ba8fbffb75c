package docket_test

import (
	"context"
	"fmt"
	"log"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/tool"
)

func Example() {
	ctx := context.Background()
	gate, err := docket.New(tool.WithPorts(docket.Config{
		Store: memstore.New(),
		Authorize: func(_ context.Context, act docket.Act, p *docket.Principal, r *docket.Record) (bool, error) {
			return act == docket.ActDecide && p.ID == r.UserID || act == docket.ActClaim && p.ID == r.FiledBy, nil
		},
	}))
	if err != nil {
		log.Fatal(err)
	}
	bot := docket.Caller{TenantID: "acme", Principal: &docket.Principal{Kind: docket.Service, ID: "bot"}}
	ana := docket.Caller{TenantID: "acme", Principal: &docket.Principal{Kind: docket.Member, ID: "ana"}}

	turn := docket.Turn{Caller: bot, ConversationID: "c-81", Channel: "chat", Utterance: "Refund ORD-17, the box was crushed"}
	filing, err := gate.File(ctx, turn, &docket.Proposal{
		ToolName: "issue_refund", EntityType: "Refund", UserID: "ana",
		Fields: []docket.FieldSpec{{Name: "orderId", Kind: docket.KindText}, {Name: "amount", Kind: docket.KindNumber}},
		Args:   affidavit.MustParseValue(`{"orderId": "ORD-17", "amount": 400}`),
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, field := range filing.Record.Card().Affidavit.Fields {
		fmt.Println(field.Name, field.Value, field.Source())
	}

	id := filing.Record.EntryID
	edits := affidavit.Amendments{"amount": affidavit.MustParseValue("40.00")}
	if _, err := gate.Decide(ctx, ana, id, docket.Review{Decision: docket.Approve, Amendments: edits}); err != nil {
		log.Fatal(err)
	}
	claimed, err := gate.Claim(ctx, bot, id, "worker-1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(claimed.ReviewStatus(), claimed.Accepted().Values())

	// Output:
	// orderId "ORD-17" Conversation
	// amount 400 Inferred
	// Amended map[amount:40.00 orderId:"ORD-17"]
}
