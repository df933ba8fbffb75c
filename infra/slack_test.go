package infra_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-cdk-go/awscdk/v2"

	"github.com/docket/docket/infra"
	"github.com/docket/docket/infra/internal/rehearsal"
	"github.com/docket/docket/internal/test/fakeslack"
	"github.com/docket/docket/internal/test/rawapi"
)

// slackStack has no webhooks, so it shows that Slack alone brings the queue and the secret.
var slackStack = shared("slack", `
tools:
  - name: pay
    schema: {type: object, properties: {amount: {type: number}}}
people:
  - {id: bo, tenant: default, slack: U0BO}
  - {id: cy, tenant: default, slack: U0CY}
slack: {team: T0ACME, tenant: default, tokenEnv: SLACK_BOT_TOKEN, signingSecretEnv: SLACK_SIGNING_SECRET}
policies:
  - {id: both, version: "1", require: MultiParty, approvers: [bo, cy], required: 2, decideIn: [slack]}
`, func(awscdk.Stack) infra.Props { return infra.Props{} })

func TestSlackBringsItsFunctionRouteSecretAndAlarm(t *testing.T) {
	_, template := slackStack(t).packaged(t)
	expectResources(t, template, map[string]expectation{"Lambda::Function": {8, nil}, "SecretsManager::Secret": {1, nil}})
	for _, part := range []string{"POST /v1/slack/interactions", `"MetricName":"SlackFailures"`} {
		expectText(t, template, map[string]bool{part: true})
		expectText(t, defaultStack(t).template(t), map[string]bool{part: false})
	}
}

func TestTheRehearsalDecidesInSlack(t *testing.T) {
	slack := fakeslack.Start(t, time.Now)
	secret := asJSON(map[string]string{"SLACK_BOT_TOKEN": fakeslack.Token, "SLACK_SIGNING_SECRET": fakeslack.SigningSecret})
	d := deployStack(t, slackStack, secret, func(in *rehearsal.Template) {
		for _, fn := range in.OfType("Lambda::Function") {
			fn.Properties["Environment"].(map[string]any)["Variables"].(map[string]any)["SLACK_API_URL"] = slack.APIURL
		}
	})
	defer func() {
		if err := context.Cause(d.Context); err != nil {
			t.Error(err)
		}
	}()
	agent := rawapi.Caller{T: t, URL: d.URL, Token: d.target.AgentToken}
	file := func(amount string) string {
		return agent.Post("/v1/entries", `{"tool":"pay","conversationId":"c","userId":"ana","utterance":"Pay `+amount+`","args":{"amount":`+amount+`}}`).Is(201).Path()
	}
	bo, cy := fakeslack.Member{Slack: slack, URL: d.URL, ID: "U0BO"}, fakeslack.Member{Slack: slack, URL: d.URL, ID: "U0CY"}

	slack.Fail(fakeslack.Trouble{RetryAfter: 1}, fakeslack.Trouble{Error: "internal_error"})
	path := file("400")
	toBo, toCy := slack.Await("U0BO", "Amount: 400"), slack.Await("U0CY", "Amount: 400")
	if got := (fakeslack.Member{Slack: slack, URL: d.URL, ID: "U0BO", Secret: "another"}).Click(toBo, "approve"); got.Status != http.StatusUnauthorized {
		t.Errorf("a wrong signature got %+v", got)
	}
	bo.Click(toBo, "approve")
	cy.Click(toCy, "approve")
	agent.Get(path).Has("entry.status", "approved")
	slack.Await("U0BO", "cy approved it, through Slack")

	path = file("700")
	form := bo.Click(slack.Await("U0BO", "Amount: 700"), "reject")
	if got := form.Submit(" "); !strings.Contains(got.Told, "needs a reason") {
		t.Errorf("a blank reason got %+v", got)
	}
	form.Submit("Too much")
	agent.Get(path).Has("entry.status", "rejected")
	slack.Await("U0BO", "Too much")

	if unused := d.Unused(logicalID(t, d.template, "DocketslackFunction"), "dynamodb"); len(unused) > 0 {
		t.Errorf("the slack function did not use %v", unused)
	}
	logs := d.Logs()
	for words, want := range map[string]bool{`"SlackUpdates":1`: true, `"SlackFailures":1`: true, fakeslack.Token: false, fakeslack.SigningSecret: false, "Too much": false} {
		if strings.Contains(logs, words) != want {
			t.Errorf("the logs holding %s is %t", words, !want)
		}
	}
}
