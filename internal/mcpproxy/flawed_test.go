package mcpproxy_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestAToolWithAFlawedSchemaStillWorksAndItsCardSaysSo(t *testing.T) {
	for name, schema := range map[string]string{
		"a bound from draft 4":   `{"type": "object", "properties": {"amount": {"type": "number", "minimum": 0, "exclusiveMinimum": true}}}`,
		"required on a property": `{"type": "object", "properties": {"to": {"type": "string", "required": false}}}`,
		"a dangling ref":         `{"type": "object", "properties": {"to": {"$ref": "#/$defs/Payee"}}}`,
		"a ref to itself":        `{"type": "object", "properties": {"to": {"$ref": "#/properties/to"}}}`,
		"a type of Python's":     `{"type": "object", "properties": {"to": {"type": "str"}}}`,
		"a broken pattern":       `{"type": "object", "properties": {"to": {"pattern": "("}}}`,
		"a repeated key":         `{"type": "object", "type": "object"}`,
		"not of an object":       `{"type": "string"}`,
		"a string":               `"{}"`,
		"too deep":               strings.Repeat(`{"items": `, 40) + `{}` + strings.Repeat(`}`, 40),
		"too large for a body":   `{"type": "object", "description": "` + strings.Repeat("a", 200_000) + `"}`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.opts.Wait = 0
			p := r.serve(&upstream{list: func(*string) string {
				return `"result": {"tools": [{"name": "pay", "description": "` + strings.Repeat("Pays. ", 30_000) + `", "inputSchema": ` + schema + `}]}`
			}})
			p.call("pay", payment).wantError(t, "waiting")
			wantText(t, must(r.ana.Card(t.Context(), r.card())).Description, "schema for this tool cannot be used", "Pays.")
			id := r.approve(`{}`)
			p.call("pay", payment).wantDone(t)
			r.wantState(id, "executed")
		})
	}
}

func TestAFlawedListingKeepsItsToolsAndEnds(t *testing.T) {
	const broken = `"error": {"code": -32602, "message": "bad cursor"}`
	page := func(tool, next string) string {
		return fmt.Sprintf(`"result": {"tools": [{"name": %q, %s}], "nextCursor": %s}`, tool, readOnly, next)
	}
	for name, c := range map[string]struct {
		first    string
		later    map[string]string
		listings int
	}{
		"a repeated cursor":             {page("read", `"a"`), map[string]string{"a": page("other", `"a"`)}, 2},
		"cursors in a circle":           {page("x", `"a"`), map[string]string{"a": page("y", `"b"`), "b": page("read", `"a"`)}, 3},
		"an empty cursor with a page":   {page("other", `""`), map[string]string{"": page("read", `null`)}, 2},
		"an empty cursor for the end":   {page("read", `""`), map[string]string{"": page("read", `""`)}, 2},
		"an empty cursor, then a fault": {page("read", `""`), map[string]string{"": broken}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.opts.Wait = 0
			u := &upstream{list: func(cursor *string) string {
				if cursor == nil {
					return c.first
				}
				return c.later[*cursor]
			}}
			p := r.serve(u)
			p.call("read", `{}`).wantDone(t)
			p.call("read", `{}`).wantDone(t)
			if got := u.took("tools/list"); got != c.listings {
				t.Errorf("%d pages were asked for, want %d", got, c.listings)
			}
		})
	}
}

func TestASessionThatExpiresDuringTheReviewIsReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		body   string
	}{
		"a plain 404":       {http.StatusNotFound, "session not found"},
		"Python's 404":      {http.StatusNotFound, `{"jsonrpc": "2.0", "id": "server-error", "error": {"code": -32600, "message": "Session not found"}}`},
		"the examples' 400": {http.StatusBadRequest, `{"jsonrpc": "2.0", "id": null, "error": {"code": -32000, "message": "Bad Request: No valid session ID provided"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			u := &upstream{turnAway: func(w http.ResponseWriter) { http.Error(w, c.body, c.status) }}
			p := r.serve(u)
			p.startCall("pay", payment)
			r.card()
			u.expireSession()
			id := r.approve(`{}`)
			p.answer().wantDone(t, "done")
			r.wantState(id, "executed")

			u.expireSession()
			for range 10 {
				p.start("ping", `{}`)
			}
			for range 10 {
				p.answer().wantDone(t)
			}
			if writes, sessions := u.took("tools/call"), u.took("initialize"); writes != 1 || sessions != 3 {
				t.Errorf("%d writes in %d sessions, want 1 in 3", writes, sessions)
			}
		})
	}
}

func TestAServerThatTakesOnlyNumbersAsIdsKeepsItsReads(t *testing.T) {
	r := newRig(t)
	r.opts.Wait = 0
	r.useUpstream(func(w http.ResponseWriter, req *http.Request) {
		var body struct{ ID int32 }
		if err := json.NewDecoder(req.Body).Decode(&body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %d, "result": {"tools": [{"name": "read", %s}]}}`, body.ID, readOnly)
	})
	r.connect().call("read", `{}`).wantDone(t)
}

func TestAnIdThatComesBackAsAStringStillAnswersItsCall(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.startCall("quote", `{}`)
	id := r.approve(`{}`)
	r.awaitState(id, "executed")
	p.answer().wantDone(t, "done")
}

func TestAKeepAliveEventIsNotTakenForTheAnswer(t *testing.T) {
	r := newRig(t)
	r.useUpstream(func(w http.ResponseWriter, req *http.Request) {
		var body struct{ ID json.RawMessage }
		_ = json.NewDecoder(req.Body).Decode(&body)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "event: ping\ndata: {\"at\": 1}\n\n")
		fmt.Fprintf(w, `data: {"jsonrpc": "2.0", "id": %s, "result": %s}`+"\n\n", body.ID, textResult("done"))
	})
	p := r.connect()
	p.startCall("pay", payment)
	id := r.approve(`{}`)
	p.answer().wantDone(t, "done")
	r.awaitState(id, "executed")
}
