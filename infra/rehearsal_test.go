package infra_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/infra/internal/rehearsal"
	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/auth/devtoken"
	"github.com/docket/docket/internal/test/e2e"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/test/testidp"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
)

// A deployment is a stack under rehearsal, with tokens as its user pool would give them.
type deployment struct {
	*rehearsal.Rig
	template *rehearsal.Template
	target   e2e.Target
	receiver receiver
}

func deploy(t *testing.T, change func(*rehearsal.Template)) *deployment {
	receiver := startReceiver(t)
	d := deployStack(t, defaultStack, receiver.secret(), change)
	d.receiver = receiver
	return d
}

func deployStack(t *testing.T, stack func(*testing.T) assembly, secret string, change func(*rehearsal.Template)) *deployment {
	testenv.Tool(t, "lambda-rie")
	dir, template := stack(t).packaged(t)
	pool := testidp.Start(t)
	d := &deployment{template: template}
	change(d.template)
	d.Rig = rehearsal.Start(t, rehearsal.Options{Template: d.template, Package: dir, Issuer: pool.URL, Secret: secret})

	agent, web := d.Name(logicalID(t, d.template, "DocketUserPoolAgentClient")), d.Name(logicalID(t, d.template, "DocketUserPoolWebClient"))
	d.target = e2e.Target{
		URL:        d.URL,
		AgentToken: pool.Mint(testidp.Claims{"aud": nil, "token_use": "access", "client_id": agent, "sub": agent, "scope": "docket/agent"}),
		ReviewerToken: pool.Mint(testidp.Claims{
			"aud": nil, "token_use": "access", "client_id": web, "sub": "7d1c", "scope": "openid", "username": "ana", "cognito:groups": []string{"docket-reviewers"},
		}),
	}
	return d
}

// rehearse runs the checks whose names hold some words, and then waits for the webhook of a
// withdrawal. It returns the first thing that the rig saw go wrong, or else that a check did.
func (d *deployment) rehearse(words string) error {
	startSchedules := sync.OnceFunc(d.StartSchedules)
	for _, check := range e2e.Checks() {
		if !strings.Contains(check.Name, words) {
			continue
		}
		if check.NeedsSweep {
			startSchedules()
		}
		if err := check.Run(d.Context, d.target); err != nil {
			return fmt.Errorf("%s: %w", check.Name, cmp.Or(context.Cause(d.Context), err))
		}
	}
	return cmp.Or(d.receiver.awaitWithdrawal(d.Context), context.Cause(d.Context))
}

func TestTheRehearsalPasses(t *testing.T) {
	d := deploy(t, func(*rehearsal.Template) {})
	if err := d.rehearse(""); err != nil {
		t.Fatal(err)
	}

	t.Run("a development token is refused", func(t *testing.T) {
		token, err := devtoken.New(time.Now).Sign(auth.Identity{TenantID: "default", UserID: "ana", Roles: []api.Role{api.RoleReviewer}, ExpiresAt: time.Now().Add(time.Hour)})
		if err != nil {
			t.Fatal(err)
		}
		developer, err := client.New(client.Config{URL: d.URL, Tokens: client.Token(token)})
		if err != nil {
			t.Fatal(err)
		}
		if me, err := developer.Me(t.Context()); !errors.Is(err, api.ErrUnauthenticated) {
			t.Errorf("got %+v, %v", me, err)
		}
	})

	t.Run("the logs hold no token or field value", func(t *testing.T) {
		logs := d.Logs()
		if !strings.Contains(logs, `"CloudWatchMetrics"`) {
			t.Error("the logs hold no metrics either")
		}
		for _, private := range []string{"ORD-17", "399.1000", "ticket=", hookSecret, d.target.AgentToken, d.target.ReviewerToken} {
			if strings.Contains(logs, private) {
				t.Errorf("the logs hold %s", private)
			}
		}
	})

	t.Run("the denied filing is counted", func(t *testing.T) {
		if n := strings.Count(d.Logs(), `"Denied":1,`); n != 1 || !strings.Contains(asJSON(d.template), `\"Denied\"`) {
			t.Errorf("it was counted %d times, and the dashboard must show the count", n)
		}
	})

	t.Run("each role uses the actions that it has on the table, keys and queues", func(t *testing.T) {
		// Notify removes a connection only when it finds an old one dead.
		spare := map[string][]string{"Docket notify": {"dynamodb:DeleteItem except on entry#*"}}
		for id, fn := range d.template.OfType("Lambda::Function") {
			name := fn.Properties["Description"].(string)
			if unused := slices.Concat(d.Unused(id, "dynamodb"), d.Unused(id, "kms"), d.Unused(id, "sqs")); !slices.Equal(unused, spare[name]) {
				t.Errorf("%s did not use %v", name, unused)
			}
		}
	})
}
