// Go-agent is an agent whose refund tool is gated by Docket.
//
//	go run ./examples/go-agent "Refund 400 on ORD-17"
//
// It reads DOCKET_URL, and an agent's token from DOCKET_TOKEN.
package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

type refund struct {
	OrderID string      `json:"orderId"`
	Amount  json.Number `json:"amount"` // A float64 would round a long number.
}

// issueRefund is the write. It gets what was approved, not what the model said.
func issueRefund(_ context.Context, approved refund, _ *api.Record) (string, error) {
	return fmt.Sprintf("Refunded %s on %s", approved.Amount, approved.OrderID), nil
}

// model stands in for a language model, which answers with a tool call.
func model(asked string) (callID string, args refund) {
	said := regexp.MustCompile(`([0-9.]+) on (ORD-[0-9]+)`).FindStringSubmatch(asked)
	if said == nil {
		log.Fatal(`say something like "Refund 400 on ORD-17"`)
	}
	return "call-1", refund{OrderID: said[2], Amount: json.Number(said[1])}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal(`usage: go-agent "Refund 400 on ORD-17"`)
	}
	docket, err := client.New(client.Config{URL: os.Getenv("DOCKET_URL"), Tokens: client.Token(os.Getenv("DOCKET_TOKEN"))})
	if err != nil {
		log.Fatal("DOCKET_URL: ", err)
	}
	gated := client.Gate(docket, "issue_refund", issueRefund)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)

	// The conversation comes from our own history, never from the model.
	said := client.UserMessage(os.Args[1], time.Now())
	conversationID, replyID := rand.Text(), rand.Text()
	callID, args := model(os.Args[1])
	log.Print("Waiting for ana's decision.")
	result, err := gated.Call(ctx, api.FileRequest{
		ConversationID: conversationID,
		UserID:         "ana",
		Call:           tool.Call{Messages: []trace.Message{said}},
		IdempotencyKey: replyID + "/" + callID, // Some providers use a call's id again in a later message.
	}, args)
	stop()

	switch {
	case errors.Is(err, client.ErrNotApproved):
		fmt.Println("Not run:", err) // This goes back to the model as the tool's result.
	case err != nil:
		log.Fatal(err)
	default:
		fmt.Println(result)
	}
}
