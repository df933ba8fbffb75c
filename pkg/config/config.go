// Package config reads docket.yaml: the tools that agents may call, the
// policies that route their writes, who may sign in, and where webhooks go.
package config

import (
	"slices"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// A Config is a docket.yaml that has been checked in full.
type Config struct {
	// TTL is the default review window. Zero means docket.DefaultTTL.
	TTL time.Duration
	// DefaultReviewerGroup reviews what names no user.
	DefaultReviewerGroup string
	// ExecuteWithin is how long an approval can be claimed. Zero means a day, for the approvals that are given from now on.
	ExecuteWithin time.Duration

	Tools    []tool.Tool
	Policies []docket.Policy
	// Trust says which parts of a conversation are a system of record.
	Trust trace.Trust
	// Agents, unless it is empty, lists the only agents that are admitted.
	Agents []Agent
	People []Person
	// Slack is nil if no cards are posted there.
	Slack    *Slack
	Auth     []Issuer
	Webhooks []Webhook

	// SchemaFiles are the files that the tools' schemas were read from, as slash paths within the config's folder.
	SchemaFiles []string
}

// An Agent is what one agent may do.
type Agent struct {
	ID string
	// Tools are names, which may end in *. Nil means every tool.
	Tools []string
	// PerMinute is how often it may file in a clock minute. Zero means no limit.
	PerMinute int
}

const (
	// draftTTL is how long what a person said keeps its grade without being filed.
	draftTTL             = 24 * time.Hour
	rememberRejections   = 24 * time.Hour
	defaultExecuteWithin = 24 * time.Hour
)

// Gate returns the gate's share of c. The caller adds a Store and an Authorizer.
func (c *Config) Gate() docket.Config {
	policies := append([]docket.Policy{knownTools{c}}, c.Policies...)
	return tool.WithPorts(docket.Config{
		Policies: policies, Tracing: &c.Trust,
		TTL: c.TTL, ExecuteWithin: c.ExecuteWithin, DefaultExecuteWithin: defaultExecuteWithin,
		DraftTTL: draftTTL, RememberRejections: rememberRejections,
	})
}

// Tool returns the tool that takes calls of that name, or nil.
func (c *Config) Tool(name string) *tool.Tool { return tool.Find(c.Tools, name) }

// An Issuer is an OIDC provider whose tokens Docket accepts, and how to read them.
type Issuer struct {
	Issuer string `json:"issuer"`
	// A token must name Audience, or else be an access token of one of ClientIDs.
	Audience  string   `json:"audience,omitzero"`
	ClientIDs []string `json:"clientIds,omitzero"`
	// Every token belongs to Tenant, or else to the tenant in TenantClaim.
	Tenant      string `json:"tenant,omitzero"`
	TenantClaim string `json:"tenantClaim,omitzero"`
	// UserClaim is sub if empty, and GroupsClaim groups.
	UserClaim   string `json:"userClaim,omitzero"`
	GroupsClaim string `json:"groupsClaim,omitzero"`
	// WebClientID is the client with which the reviewer's page signs in.
	WebClientID string `json:"webClientId,omitzero"`
	// WebScope is what the page asks for in place of the reviewer's scope, where tokens spell that differently.
	WebScope string `json:"webScope,omitzero"`
	// TokenOrigin is the origin of the token endpoint, where that is not the
	// issuer's own, as with Cognito. The page must be allowed to connect to it.
	TokenOrigin string             `json:"tokenOrigin,omitzero"`
	Roles       map[api.Role]Grant `json:"roles"`
	// Subjects, in place of Roles, admits only these values of sub, each as the agent that it names.
	Subjects map[string]string `json:"subjects,omitzero"`
}

// A Grant gives a role to tokens that have the scope or the group. If both are
// set, a token needs both.
type Grant struct {
	Scope string `json:"scope,omitzero"`
	Group string `json:"group,omitzero"`
}

// A Webhook is an endpoint that is told of changes.
type Webhook struct {
	// URL is the endpoint, or else URLEnv names the variable that holds it.
	URL    string `json:"url,omitzero"`
	URLEnv string `json:"urlEnv,omitzero"`
	// SecretEnv names the variable that holds the signing secret. Slack needs none.
	SecretEnv string `json:"secretEnv,omitzero"`
	// Format is "slack", or empty for Standard Webhooks.
	Format string `json:"format,omitzero"`
	// Events are any of pending, referred, escalated, expiring, approved, rejected,
	// expired, withdrawn, executed and failed. Empty means all of them.
	Events []string `json:"events,omitzero"`
}

// SignsReceipts reports whether any tool asks for receipts, so that the host needs a key.
func (c *Config) SignsReceipts() bool {
	return slices.ContainsFunc(c.Tools, func(t tool.Tool) bool { return t.Receipt })
}
