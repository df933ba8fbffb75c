package proof

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

var approvers = []string{"bo", "cy", "di"}

const (
	// The controller is added to an entry that escalates, after this fraction of its window.
	controller  = "di"
	escalatesAt = 10
)

// racesConfig adds a payment that escalates, and a Standing Order that a revision must not meet.
func racesConfig(window time.Duration) []byte {
	return fmt.Appendf(paymentsConfig(window), `
  - {id: tiny, version: "1", tools: [pay], when: value.amount == 7, require: StandingOrder}
  - {id: watched, version: "1", tools: [pay], when: value.amount == 500, require: ReviewerConfirmation, escalate: [{after: %s, reviewerUserId: %s}]}
  - {id: finance, version: "1", tools: [pay], when: value.amount == 600, require: MultiParty, reviewerGroup: finance, required: 2}
people: [{id: bo, tenant: acme, groups: [finance]}, {id: cy, tenant: acme, groups: [finance]}, {id: di, tenant: acme, groups: [finance]}]
`, window/escalatesAt, controller)
}

// A target is a service on racesConfig, as a race sees it.
type target struct {
	t         *testing.T
	window    time.Duration
	url       string
	transport http.RoundTripper
	agent     string
	reviewers map[string]string
	// relay is a relay's token, where the reviewers' own tokens also put them in the group finance.
	relay   string
	now     func() time.Time
	advance func(time.Duration)
	// sweep is nil where the test cannot start one.
	sweep func() error
}

func reviewerTokens(token func(person string) string) map[string]string {
	tokens := map[string]string{}
	for _, person := range append(approvers, "ana") {
		tokens[person] = token(person)
	}
	return tokens
}

// request returns a as HTTP, with its mark in every place that will be stored.
func (tg *target) request(entryID string, a act) *http.Request {
	method, path, token := http.MethodPost, "/v1/entries/"+entryID, tg.agent
	var body string
	switch a.verb {
	case file:
		amount := map[bool]int{false: 400, true: 40_000}[a.multiParty]
		if path = "/v1/entries"; a.escalates {
			amount = 500
		} else if a.byGroup {
			amount = 600
		}
		body = fmt.Sprintf(`{"tool":"pay","conversationId":"c-1","userId":"ana","entryId":%q,"channel":%q,"args":{"amount":%d,"note":"as filed"}}`, entryID, a.mark, amount)
	case approve, reject:
		path, token = path+"/decide", tg.reviewers[a.person]
		body = fmt.Sprintf(`{"decision":%q,"reason":%q}`, a.verb, a.mark)
		if a.verb == approve && !a.multiParty {
			body = fmt.Sprintf(`{"decision":"approve","reason":%q,"amendments":{"note":%[1]q}}`, a.mark)
		} else if a.relayed {
			token = tg.relay
			body = fmt.Sprintf(`{"decision":%q,"reason":%q,"relay":{"memberId":%q,"channelIdentity":"U1","messageId":"m"}}`, a.verb, a.mark, a.person)
		}
	case refer:
		path, token = path+"/refer", tg.reviewers[a.person]
		body = fmt.Sprintf(`{"reviewerUserId":%q,"reason":%q}`, a.to, a.mark)
	case revise:
		path = "/v1/entries"
		body = fmt.Sprintf(`{"tool":"pay","conversationId":"c-2","userId":"ana","revises":%q,"idempotencyKey":"%[1]s%s","args":{"amount":7}}`, entryID, a.mark)
	case withdraw, revoke:
		path, body = path+"/"+string(a.verb), fmt.Sprintf(`{"reason":%q}`, a.mark)
	case claim:
		path, body = path+"/claim", fmt.Sprintf(`{"claimToken":%q}`, a.claimToken)
	case report:
		path, body = path+"/report", fmt.Sprintf(`{"outcome":"executed","claimToken":%q,"detail":{"code":%q}}`, a.claimToken, a.mark)
	default:
		method = http.MethodGet
	}
	request := must(http.NewRequest(method, tg.url+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	return request
}

func (tg *target) send(entryID string, a act) answer {
	if a.verb == sweep {
		if tg.sweep != nil && tg.sweep() != nil {
			return answer{code: unknown}
		}
		return answer{code: ok}
	}
	response, err := tg.transport.RoundTrip(tg.request(entryID, a))
	if err != nil {
		return answer{code: unknown}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{code: unknown}
	}
	var reply struct {
		record
		Code   string
		Record record
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		tg.t.Errorf("%v: %s", err, body)
	}
	switch status := response.StatusCode; {
	case status == http.StatusServiceUnavailable && reply.Code == "unavailable" && response.Header.Get("Retry-After") != "":
		return answer{code: unknown}
	case a.verb == revise && status < http.StatusMultipleChoices:
		// Its own deadline may have passed before a replay. What matters is that no order approved it.
		return answer{revised, view{Status: strings.Replace(reply.Entry.Status, "expired", "pending", 1)}}
	case status == http.StatusCreated:
		// If the first reply was lost, the record may already show later acts.
		return answer{created, view{Filed: reply.Entry.Channel, Deadline: reply.Entry.ExpiresAt}}
	case status == http.StatusOK:
		return answer{ok, reply.view()}
	case reply.Code == "decision-lost-race": // It differs only in when the caller found out.
		return answer{"decision-not-pending", reply.Record.view()}
	default:
		return answer{cmp.Or(reply.Code, response.Status), reply.Record.view()}
	}
}

type record struct {
	Entry struct {
		Channel, Status string
		ExpiresAt       time.Time
		Decision        struct{ Reason string }
		Approvals       []struct{ Approver, Reason string }
		ExecutionDetail struct{ Code, Reason string }
	}
	ReviewerUserID string
	Steps          []struct{ ReviewerID, Status, Comment string }
	Claim          *struct{}
	Values         struct{ Note string }
}

func (r record) view() view {
	v := view{
		Filed: r.Entry.Channel, Status: r.Entry.Status, Deadline: r.Entry.ExpiresAt, Settled: r.Entry.Decision.Reason,
		Amended: strings.TrimPrefix(r.Values.Note, "as filed"), Claimed: r.Claim != nil, Reported: r.Entry.ExecutionDetail.Code + r.Entry.ExecutionDetail.Reason,
	}
	for _, step := range r.Steps {
		if step.Status == "Deferred" {
			v.Referrals, v.Holder = v.Referrals+vote(step.ReviewerID, step.Comment), r.ReviewerUserID
		}
	}
	for _, approval := range r.Entry.Approvals {
		v.Votes += vote(approval.Approver, approval.Reason)
	}
	return v
}
