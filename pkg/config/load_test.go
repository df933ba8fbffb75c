package config_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

const whole = `ttl: 10m
defaultReviewerGroup: support
executeWithin: 24h
tools:
  - name: refund
    description: Pay back
    entityType: Refund
    operation: create
    drafts: true
    fields:
      - {name: orderId, kind: text, required: true, pattern: "^ORD-[0-9]+$"}
      - {name: amount, kind: number, description: In dollars}
      - {name: agreed, kind: enum, list: true, allowedValues: [yes, no]}
policies:
  - id: huge
    version: "1"
    tools: [refund]
    when: value.amount > 10000
    require: MultiParty
    approvers: [bo, cy, di]
    required: 2
    ttl: 72h
  - id: large
    version: 2
    require: ReferralRequired
    reviewerGroup: finance
auth:
  - issuer: https://id.example.com
    audience: docket
    tenant: acme
    userClaim: email
    groupsClaim: teams
    webClientId: docket-web
    tokenOrigin: https://login.example.com
    roles:
      agent: {scope: docket/agent}
      reviewer: {group: reviewers}
  - {issuer: "https://id.example.com", clientIds: [007], tenantClaim: org, roles: {admin: {group: ops}}}
webhooks:
  - {url: "https://agent.example.com/docket", secretEnv: HOOK_SECRET, events: [approved, rejected]}
  - {urlEnv: SLACK_URL, format: slack}
`

func TestLoadReadsEverySection(t *testing.T) {
	path := filepath.Join(t.TempDir(), "docket.yml")
	if _, err := config.Load(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before the file exists: got %v", err)
	}
	if err := os.WriteFile(path, []byte("\uFEFF"+strings.ReplaceAll(whole, "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := config.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Policies) != 2 {
		t.Errorf("got %d policies, want 2", len(got.Policies))
	}
	got.Policies = nil
	want := &config.Config{
		TTL: 10 * time.Minute, DefaultReviewerGroup: "support", ExecuteWithin: 24 * time.Hour,
		Tools: []tool.Tool{{Name: "refund", Description: "Pay back", EntityType: "Refund", Operation: tool.Create, Drafts: true, Fields: []docket.FieldSpec{
			{Name: "orderId", Kind: docket.KindText, Required: true, Pattern: "^ORD-[0-9]+$"},
			{Name: "amount", Kind: docket.KindNumber, Description: "In dollars"},
			{Name: "agreed", Kind: docket.KindEnum, List: true, AllowedValues: []affidavit.Value{affidavit.Text("yes"), affidavit.Text("no")}},
		}}},
		Auth: []config.Issuer{{
			Issuer: "https://id.example.com", Audience: "docket", Tenant: "acme", UserClaim: "email", GroupsClaim: "teams",
			WebClientID: "docket-web", TokenOrigin: "https://login.example.com",
			Roles: map[api.Role]config.Grant{api.RoleAgent: {Scope: "docket/agent"}, api.RoleReviewer: {Group: "reviewers"}},
		}, {
			Issuer: "https://id.example.com", ClientIDs: []string{"007"}, TenantClaim: "org",
			Roles: map[api.Role]config.Grant{api.RoleAdmin: {Group: "ops"}},
		}},
		Webhooks: []config.Webhook{
			{URL: "https://agent.example.com/docket", SecretEnv: "HOOK_SECRET", Events: []string{"approved", "rejected"}},
			{URLEnv: "SLACK_URL", Format: "slack"},
		},
	}
	want.Tools[0].Schema = tool.SchemaOf(want.Tools[0].Fields)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAMistakeIsReportedOnceWithItsLineAndCause(t *testing.T) {
	var manyFields strings.Builder
	for i := range tool.MaxFields - 2 {
		fmt.Fprintf(&manyFields, "      - {name: f%d, kind: text}\n", i)
	}
	for _, c := range []struct{ old, new, want string }{
		{"ttl: 10m", "tll: 10m", `1: unknown key "tll"`},
		{"ttl: 10m", "ttl: 600", `1: ttl must be a duration`},
		{"24h", "1 day", `3: executeWithin must be a duration`},
		{"72h", "-1h", `22: ttl must be a duration`},
		{"support", strings.Repeat("s", 257), `2: "ssssssssssssssssssss"… is longer than 256 bytes`},
		{"entityType", "entity", `7: unknown key "entity"`},
		{"    entityType: Refund\n", "", `5: entityType is missing`},
		{"create", "insert", `8: unknown operation "insert"`},
		{"drafts: true", "drafts: yes", `9: drafts must be true or false`},
		{"kind: text", "kind: string", `11: unknown kind "string"`},
		{"[0-9]+", "[0-9+", `11: the pattern of field "orderId": error parsing regexp`},
		{"name: agreed", "name: orderId", `13: duplicate field "orderId"; the first is on line 11`},
		{", allowedValues: [yes, no]", "", `13: field "agreed" is an enum, so it needs allowedValues`},
		{"[yes, no]", "[]", `13: allowedValues is an empty list`},
		{"[yes, no]", "[1.1, 1.10]", `13: duplicate allowed value "1.1"`},
		{"[yes, no]", "[007]", `13: 007 can be read in more than one way`},
		{"In dollars", "x, allowedValues: [ten]", `12: the allowed value "ten" could never be filed`},
		{"policies:\n", manyFields.String() + "policies:\n", `111: tool "refund" has more than 100 fields`},
		{"policies:\n", "  - {name: x, entityType: X, operation: update}\npolicies:\n", `14: tool "x" has no fields`},
		{"policies:\n", "  - {name: x, entityType: X, operation: delete, fields: [{name: deleted, kind: text}]}\npolicies:\n", `14: a delete tool cannot declare the field "deleted"`},
		{"policies:\n", "  - {name: refund, entityType: X, operation: delete}\npolicies:\n", `14: duplicate tool "refund"`},
		{"id: large", "id: huge", `23: duplicate policy "huge"`},
		{"[refund]", "[refnud]", `17: unknown tool "refnud"`},
		{"[refund]", "[]", `17: tools is an empty list`},
		{"[refund]", "", `17: tools has no value`},
		{"[refund]", "refund", `17: tools must be a list`},
		{"value.amount > 10000", "", `18: when has no value`},
		{"value.amount > 10000", `" "`, `18: when has no value`},
		{"value.amount > 10000", "!has(value.amount) || true", `18: "!has(value.amount)" is read as a YAML tag`},
		{"value.amount > 10000", "! has(value.amount)", `18: "!" is read as a YAML tag`},
		{"value.amount > 10000", `"a" == userId`, `18: invalid YAML`},
		{"MultiParty", "Multiparty", `19: the requirement "Multiparty" is not`},
		{"[bo, cy, di]", "[bo]", `20: MultiParty needs 2 to 20 approvers`},
		{"[bo, cy, di]", "[bo, cy, bo]", `20: MultiParty needs approvers that are named and distinct`},
		{"required: 2", "required: 4", `21: MultiParty needs required to be from 1 to 3`},
		{"required: 2", "required: 02", `21: required must be a whole number`},
		{"    required: 2\n", "", `15: MultiParty needs required`},
		{"ReferralRequired", "StandingOrder", `26: StandingOrder takes no reviewer`},
		{"finance", "finance\n    reviewerUserId: bo", `26: the reviewer is a user or a group, not both`},
		{"finance", "", `26: reviewerGroup has no value`},
		{"issuer: https://", "issuer: ", `28: issuer must be a full URL`},
		{"    audience: docket\n", "", `28: an issuer needs audience or clientIds`},
		{"clientIds: [007]", "audience: docket", `38: duplicate issuer and audience`},
		{"    tenant: acme\n", "", `28: an issuer needs tenant or tenantClaim`},
		{"userClaim", "tenantClaim", `31: an issuer takes tenant or tenantClaim, not both`},
		{"https://login.example.com", "http://login.example.com", `34: tokenOrigin must be an origin`},
		{"login.example.com", "login.example.com/token", `34: tokenOrigin must be an origin`},
		{"reviewer: {", "approver: {", `37: unknown role "approver"`},
		{"{group: reviewers}", "{}", `37: the role "reviewer" needs a scope or a group`},
		{"{group: reviewers}", "{scope: docket/agent}", `37: agent and reviewer have the same grant`},
		{"rejected]", "denied]", `40: unknown event "denied"`},
		{"rejected]", "approved]", `40: duplicate event "approved"`},
		{"secretEnv: HOOK_SECRET, ", "", `40: a webhook needs secretEnv`},
		{"HOOK_SECRET", "whsec_c2VjcmV0==", `40: secretEnv must be the name of an environment variable`},
		{"urlEnv: SLACK_URL, ", "", `41: a webhook needs url or urlEnv`},
		{"format: slack", "format: teams", `41: unknown format "teams"`},
	} {
		_, err := config.Parse("docket.yaml", []byte(strings.Replace(whole, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), "docket.yaml:"+c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %.40q for %q:\n got %v\nwant docket.yaml:%s", c.new, c.old, err, c.want)
		}
	}
}

func TestEveryMistakeIsReportedInOneRun(t *testing.T) {
	_, err := config.Parse("f", []byte(strings.NewReplacer("10m", "soon", "value.amount", "value.amout", "slack", "teams").Replace(whole)))
	var places []string
	for line := range strings.Lines(fmt.Sprint(err)) {
		places = append(places, strings.Fields(line)[0])
	}
	if got, want := strings.Join(places, " "), "f:1: f:18: f:41:"; got != want {
		t.Errorf("got mistakes at %s, want %s", got, want)
	}
}
