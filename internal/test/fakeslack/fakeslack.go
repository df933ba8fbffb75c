// Package fakeslack plays Slack on loopback, as its documentation describes it. It refuses
// what is over Slack's sizes, answers 429 to what is over its rates, and signs clicks.
package fakeslack

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The app's secrets, and its workspace.
const (
	Token         = "xoxb-of-the-fake"
	SigningSecret = "signing-secret-of-the-fake"
	Team          = "T0ACME"
)

// A Slack is one workspace.
type Slack struct {
	// APIURL is the value for SLACK_API_URL.
	APIURL string

	t   testing.TB
	now func() time.Time

	mu       sync.Mutex
	messages []Message
	private  map[string][]string
	// forms has a key for each trigger that was given out, and the view that it opened, if any.
	forms   map[string]*form
	calls   map[string][]time.Time
	limited int
	trouble []Trouble
}

// A Trouble is an answer to give in place of the right one: a 429 if RetryAfter is set, and otherwise ok: false.
type Trouble struct {
	RetryAfter int
	Error      string
}

// Start runs a workspace until the test ends. It measures rates by now.
func Start(t testing.TB, now func() time.Time) *Slack {
	s := &Slack{t: t, now: now, private: map[string][]string{}, forms: map[string]*form{}, calls: map[string][]time.Time{}}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.APIURL = server.URL + "/api/"
	return s
}

// Getenv has the variables that lead an app to s.
func (s *Slack) Getenv(name string) string {
	return map[string]string{"SLACK_API_URL": s.APIURL, "SLACK_BOT_TOKEN": Token, "SLACK_SIGNING_SECRET": SigningSecret}[name]
}

// Fail answers the next calls with trouble, one for each.
func (s *Slack) Fail(trouble ...Trouble) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trouble = trouble
}

// Messages returns every message as it reads now, oldest first.
func (s *Slack) Messages() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

// Await returns the first message sent to a channel or a member that holds some words, once there is one.
func (s *Slack) Await(to, words string) Message {
	s.t.Helper()
	for end := time.Now().Add(2 * time.Minute); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		for _, m := range s.Messages() {
			if m.To == to && strings.Contains(m.Raw, words) {
				return m
			}
		}
	}
	s.t.Fatalf("no message to %s holds %q; there are %+v", to, words, s.Messages())
	return Message{}
}

// Limited counts the calls that were over a rate.
func (s *Slack) Limited() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.limited
}

type answer = map[string]any

func refuse(code string) answer { return answer{"ok": false, "error": code} }

func (s *Slack) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	fields, _ := url.ParseQuery(string(body))
	method := strings.TrimPrefix(r.URL.Path, "/api/")
	s.mu.Lock()
	defer s.mu.Unlock()
	var trouble Trouble
	switch {
	case fields.Get("token") != Token && r.Header.Get("Authorization") != "Bearer "+Token:
		trouble.Error = "invalid_auth"
	case len(s.trouble) > 0:
		trouble, s.trouble = s.trouble[0], s.trouble[1:]
	case method == "chat.postMessage" && s.exceeds(fields.Get("channel"), 1, time.Second), method == "chat.update" && s.exceeds(method, 50, time.Minute):
		trouble.RetryAfter = 1
	}
	if trouble.RetryAfter > 0 {
		w.Header().Set("Retry-After", fmt.Sprint(trouble.RetryAfter))
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	reply := refuse(trouble.Error)
	if trouble.Error == "" {
		reply = s.call(method, fields, body)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply)
}

func (s *Slack) exceeds(line string, most int, within time.Duration) bool {
	now := s.now()
	s.calls[line] = slices.DeleteFunc(s.calls[line], func(at time.Time) bool { return now.Sub(at) >= within })
	if len(s.calls[line]) >= most {
		s.limited++
		return true
	}
	s.calls[line] = append(s.calls[line], now)
	return false
}

func (s *Slack) call(method string, fields url.Values, body []byte) answer {
	if method == "views.open" {
		return s.open(body)
	}
	m, err := readMessage(fields)
	if err != nil {
		s.t.Errorf("Slack would refuse or misread a call of %s: %v", method, err)
		return refuse("invalid_blocks")
	}
	switch method {
	case "chat.postMessage":
		if m.Timestamp = fmt.Sprintf("1700000000.%06d", len(s.messages)); strings.HasPrefix(m.To, "U") {
			m.Channel = "D" + m.To[1:]
		}
		s.messages = append(s.messages, m)
	case "chat.update":
		i := slices.IndexFunc(s.messages, func(old Message) bool { return old.Channel == m.Channel && old.Timestamp == m.Timestamp })
		if i < 0 {
			return refuse("message_not_found")
		}
		m.To, m.Updates = s.messages[i].To, s.messages[i].Updates+1
		s.messages[i] = m
	case "chat.postEphemeral":
		s.private[fields.Get("user")] = append(s.private[fields.Get("user")], m.Text)
	default:
		return refuse("unknown_method")
	}
	return answer{"ok": true, "channel": m.Channel, "ts": m.Timestamp}
}
