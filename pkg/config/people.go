package config

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/value/yamlfile"
)

// InSlack is the place in a policy's decideIn that lets people decide in Slack.
const InSlack = "slack"

// A Person may decide without a token of their own: in Slack, or through a relay.
type Person struct {
	// ID is the user id that their sign-in gives.
	ID     string   `json:"id"`
	Tenant string   `json:"tenant"`
	Groups []string `json:"groups,omitzero"`
	// Slack is their member id there, such as U0ANA.
	Slack string `json:"slack,omitzero"`
}

// Slack is the workspace in which one tenant's cards are posted.
type Slack struct {
	Team   string `json:"team"`
	Tenant string `json:"tenant"`
	// TokenEnv and SigningSecretEnv name the variables that hold the app's secrets.
	TokenEnv         string `json:"tokenEnv"`
	SigningSecretEnv string `json:"signingSecretEnv"`
	// Channels holds the id of a channel for each reviewer group.
	Channels map[string]string `json:"channels,omitzero"`
}

// Person returns the person of a tenant with that id, or nil.
func (c *Config) Person(tenant, id string) *Person {
	if i := slices.IndexFunc(c.People, func(p Person) bool { return p.Tenant == tenant && p.ID == id }); i >= 0 {
		return &c.People[i]
	}
	return nil
}

func readPeople(items []*yamlfile.Node) (people []Person) {
	ids, members := firstLines{}, firstLines{}
	for _, n := range items {
		n.Keys("id", "tenant", "groups", "slack")
		person := Person{
			ID: identifier(n.Need("id")), Tenant: identifier(n.Need("tenant")),
			Groups: distinct(n.Get("groups").Items(), "group", identifier), Slack: slackID(n.Get("slack"), "UW", "a member"),
		}
		ids.declare(n.Get("id"), "person", person.ID+" of "+person.Tenant)
		if person.Slack != "" {
			// One account for two people would let one person fill a quorum.
			members.declare(n.Get("slack"), "Slack member", person.Slack+" of "+person.Tenant)
		}
		people = append(people, person)
	}
	return people
}

func readSlack(n *yamlfile.Node) *Slack {
	if !n.Filled().Given() {
		return nil
	}
	n.Keys("team", "tenant", "tokenEnv", "signingSecretEnv", "channels")
	n.Need("tokenEnv")
	n.Need("signingSecretEnv")
	slack := &Slack{
		Team: slackID(n.Need("team"), "T", "a workspace"), Tenant: identifier(n.Need("tenant")),
		TokenEnv: variableName(n, "tokenEnv"), SigningSecretEnv: variableName(n, "signingSecretEnv"), Channels: map[string]string{},
	}
	for group, channel := range n.Get("channels").Members() {
		slack.Channels[identifier(group)] = slackID(channel, "CG", "a channel")
	}
	return slack
}

// slackID refuses a name such as #finance, which Slack takes for a post but not for an update.
func slackID(n *yamlfile.Node, initials, noun string) string {
	id := identifier(n)
	if id != "" && (strings.IndexAny(id, initials) != 0 || strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != "") {
		n.Failf("%.60q is not the id of %s in Slack, which looks like %c0123ABCD", id, noun, initials[0])
	}
	return id
}
