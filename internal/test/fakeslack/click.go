package fakeslack

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"
)

type form struct {
	Title    text
	Metadata string `json:"private_metadata"`
	Blocks   []block
}

func (s *Slack) open(body []byte) answer {
	var request struct {
		Trigger string `json:"trigger_id"`
		View    form
	}
	if json.Unmarshal(body, &request) != nil || utf8.RuneCountInString(request.View.Title.Text) > 24 || len(request.View.Metadata) > 3000 {
		return refuse("invalid_arguments")
	}
	if opened, given := s.forms[request.Trigger]; !given || opened != nil {
		return refuse("invalid_trigger_id")
	}
	s.forms[request.Trigger] = &request.View
	return answer{"ok": true}
}

// A Member clicks in Slack, which posts to the app at URL.
type Member struct {
	Slack   *Slack
	URL, ID string
	// Team and Secret are the workspace's own if empty. Age makes the signature old.
	Team, Secret string
	Age          time.Duration
}

// A Result is what came of a click or a form.
type Result struct {
	Status int
	// Told is what the member alone was shown, in the channel or on the form.
	Told string

	member Member
	form   *form
}

// Asked reports whether a form was opened.
func (r Result) Asked() bool { return r.form != nil }

// Click presses a button of a message. The message need not have it, but its other buttons then give the value.
func (m Member) Click(on Message, actionID string) Result {
	s, trigger := m.Slack, rand.Text()
	s.t.Helper()
	s.mu.Lock()
	s.forms[trigger], s.private[m.ID] = nil, nil
	s.mu.Unlock()
	status, _ := m.post(answer{
		"type": "block_actions", "trigger_id": trigger, "channel": answer{"id": on.Channel},
		"container": answer{"type": "message", "channel_id": on.Channel, "message_ts": on.Timestamp},
		"actions":   []answer{{"type": "button", "block_id": "b", "action_id": actionID, "value": cmp.Or(on.Buttons[actionID], on.Buttons["reject"])}},
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	return Result{status, strings.Join(s.private[m.ID], ""), m, s.forms[trigger]}
}

// Submit types into the form that a click opened, and sends it.
func (r Result) Submit(typed string) Result {
	t := r.member.Slack.t
	if t.Helper(); r.form == nil {
		t.Fatalf("no form was opened; the answer was %d %q", r.Status, r.Told)
	}
	input := r.form.Blocks[0]
	status, body := r.member.post(answer{"type": "view_submission", "view": answer{
		"private_metadata": r.form.Metadata,
		"state":            answer{"values": answer{input.BlockID: answer{input.Element.ActionID: answer{"type": "plain_text_input", "value": typed}}}},
	}})
	var reply struct{ Errors map[string]string }
	if len(body) > 0 && json.Unmarshal(body, &reply) != nil {
		t.Errorf("the form was answered with %s", body)
	}
	return Result{status, reply.Errors[input.BlockID], r.member, r.form}
}

func (m Member) post(payload answer) (status int, _ []byte) {
	t := m.Slack.t
	t.Helper()
	payload["team"], payload["user"] = answer{"id": Team}, answer{"id": m.ID, "team_id": cmp.Or(m.Team, Team)}
	encoded, _ := json.Marshal(payload)
	body, at := url.Values{"payload": {string(encoded)}}.Encode(), fmt.Sprint(time.Now().Add(-m.Age).Unix())
	mac := hmac.New(sha256.New, []byte(cmp.Or(m.Secret, SigningSecret)))
	mac.Write([]byte("v0:" + at + ":" + body))
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, m.URL+"/v1/slack/interactions", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	req.Header.Set("X-Slack-Request-Timestamp", at)
	req.Header.Set("X-Slack-Signature", fmt.Sprintf("v0=%x", mac.Sum(nil)))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, reply
}
