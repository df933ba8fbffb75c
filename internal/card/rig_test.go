package card_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/config"
)

const tools = `
trustedTools: [get_product]
records: [{tool: get_product}]
tools:
  - {name: create, schema: {type: object, properties: {due_date: {type: string}, from_account: {type: string}, to_account: {type: string}}}}
  - {name: "mcp.*"}
  - {name: update, operation: update, schema: {type: object}}
`

// viewer returns a function that files a call for ana, and returns the view that she is served. keys are the rest of the filing.
func viewer(t *testing.T) func(tool, keys string) *api.View {
	cfg, err := config.Parse("docket.yaml", []byte(tools))
	check(t, err)
	server := testserver.Start(t, testserver.Options{Config: cfg})
	agent, err := client.New(client.Config{URL: server.URL, Tokens: client.Token(server.Agent())})
	check(t, err)
	ana, err := client.New(client.Config{URL: server.URL, Tokens: client.Token(server.Reviewer("ana"))})
	check(t, err)
	return func(tool, keys string) *api.View {
		t.Helper()
		request := api.FileRequest{Tool: tool, UserID: "ana", ConversationID: uuid.NewString()}
		check(t, wire.Unmarshal([]byte("{"+keys+"}"), &request))
		filing, err := agent.File(t.Context(), request)
		check(t, err)
		frame, err := ana.Card(t.Context(), filing.Entry.EntryID)
		check(t, err)
		return frame.View
	}
}

func change(was, now string) string {
	return fmt.Sprintf(`"entityId": "E-1", "previous": {"v": %s}, "args": {"v": %s}`, was, now)
}

func partAt(part *api.Part, pointer string) *api.Part {
	if part.Pointer == pointer {
		return part
	}
	for _, inner := range part.Parts {
		if found := partAt(inner, pointer); found != nil {
			return found
		}
	}
	return nil
}

// bracketed writes a text with brackets around what is marked.
func bracketed(pieces []api.Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		if piece.Mark != "" {
			piece.Text = "[" + piece.Text + "]"
		}
		text.WriteString(piece.Text)
	}
	return text.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func has(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
}
