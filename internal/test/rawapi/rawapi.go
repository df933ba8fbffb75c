// Package rawapi lets a test speak to the API as a stranger would: in JSON
// text, without Docket's own types. Every entry, card and notification that
// passes through it is checked against the protocol's schemas.
package rawapi

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
)

// A Doc is a JSON document whose numbers keep their digits.
type Doc struct {
	t    testing.TB
	Text string
	tree any
}

// Parse reads a document from the service, and checks the protocol's shapes in it.
func Parse(t testing.TB, data []byte) Doc {
	t.Helper()
	d := Doc{t: t, Text: string(data)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&d.tree); err != nil {
		t.Fatalf("not JSON: %v\n%.500s", err, data)
	}
	checkShapes(t, d.tree)
	return d
}

var schemaOfKey = map[string]string{"entry": "docket-entry", "card": "evidence-card-request", "notification": "notification"}

func checkShapes(t testing.TB, tree any) {
	t.Helper()
	object, _ := tree.(map[string]any)
	for key, member := range object {
		if schema, ok := schemaOfKey[key]; ok {
			encoded, _ := json.Marshal(member)
			testenv.Conforms(t, schema, json.RawMessage(encoded))
		}
	}
	items, _ := object["items"].([]any)
	for _, item := range items {
		checkShapes(t, item)
	}
	if record := object["record"]; record != nil {
		checkShapes(t, record)
	}
}

// Absent is what Get returns for a path that leads nowhere.
const Absent = "(absent)"

// Get follows a dotted path. A step is a key, an index, a field's name within
// an array of fields, or # for a length. A string comes back bare, and
// anything else as JSON.
func (d Doc) Get(path string) string {
	at := d.tree
	for step := range strings.SplitSeq(path, ".") {
		var found bool
		if at, found = follow(at, step); !found {
			return Absent
		}
	}
	if text, ok := at.(string); ok {
		return text
	}
	encoded, _ := json.Marshal(at)
	return string(encoded)
}

func follow(at any, step string) (any, bool) {
	if object, ok := at.(map[string]any); ok {
		member, found := object[step]
		return member, found
	}
	array, isArray := at.([]any)
	for i, item := range array {
		if object, _ := item.(map[string]any); step == strconv.Itoa(i) || object["name"] == step {
			return item, true
		}
	}
	return len(array), isArray && step == "#"
}

// Has fails the test unless each path, given in pairs with a value, leads to that value.
func (d Doc) Has(pathsAndValues ...string) Doc {
	d.t.Helper()
	for i := 0; i < len(pathsAndValues); i += 2 {
		if path, want := pathsAndValues[i], pathsAndValues[i+1]; d.Get(path) != want {
			d.t.Errorf("%s is %.300s, want %.300s\nin %.600s", path, d.Get(path), want, d.Text)
		}
	}
	return d
}

// A Reply is an HTTP response.
type Reply struct {
	Doc
	Status int
	Header http.Header
}

// Is stops the test unless the reply has that status.
func (r Reply) Is(status int) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("status %d, want %d: %.600s", r.Status, status, r.Text)
	}
	return r
}

// IsProblem fails the test unless the reply is a problem document with that status and code.
func (r Reply) IsProblem(status int, code string) Reply {
	r.t.Helper()
	r.Is(status).Has("code", code, "status", strconv.Itoa(status))
	if got := r.Header.Get("Content-Type"); got != "application/problem+json" {
		r.t.Errorf("Content-Type is %q on a problem", got)
	}
	return r
}

// Says fails the test unless the problem's detail contains words.
func (r Reply) Says(words string) Reply {
	r.t.Helper()
	if !strings.Contains(r.Get("detail"), words) {
		r.t.Errorf("the detail %q does not say %q", r.Get("detail"), words)
	}
	return r
}

// Path returns the route of the entry in the reply.
func (d Doc) Path() string { return "/v1/entries/" + d.Get("entry.entryId") }

// A Caller sends requests with one token.
type Caller struct {
	T          testing.TB
	URL, Token string
	// Transport is http.DefaultTransport if nil.
	Transport http.RoundTripper
}

// Get sends a GET.
func (c Caller) Get(path string) Reply {
	c.T.Helper()
	return c.Do(http.MethodGet, path, "")
}

// Post sends a POST.
func (c Caller) Post(path, body string) Reply {
	c.T.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Do sends any request.
func (c Caller) Do(method, path, body string) Reply {
	c.T.Helper()
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		c.T.Fatal(err)
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := (&http.Client{Transport: c.Transport}).Do(request)
	if err != nil {
		c.T.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		c.T.Fatal(err)
	}
	return Reply{Parse(c.T, data), response.StatusCode, response.Header}
}

// Refund returns a filing of the example config's issue_refund for ana, who
// said the order and the amount. Each extra is one more member, as JSON text.
func Refund(amount string, extra ...string) string {
	members := append([]string{
		`"tool":"issue_refund"`, `"conversationId":"c-81"`, `"userId":"ana"`,
		`"utterance":"Refund ` + amount + ` on ORD-17, the box was crushed"`,
		`"args":{"orderId":"ORD-17","amount":` + amount + `,"reason":"damaged"}`,
	}, extra...)
	return "{" + strings.Join(members, ",") + "}"
}

// Approve and Reject are plain decisions.
const (
	Approve = `{"decision":"approve"}`
	Reject  = `{"decision":"reject","reason":"no"}`
)
