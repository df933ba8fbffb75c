package config

import (
	"strings"

	"github.com/docket/docket/internal/value/yamlfile"
)

func (c *Config) readAgents(items []*yamlfile.Node) (agents []Agent) {
	ids := firstLines{}
	for _, n := range items {
		n.Keys("id", "tools", "perMinute")
		rate := n.Get("perMinute").Filled()
		agent := Agent{ID: identifier(n.Need("id")), Tools: distinct(someOf(n, "tools"), "tool", c.agentsTool), PerMinute: rate.Int()}
		if rate.Given() && agent.PerMinute < 1 {
			rate.Failf("perMinute must be at least 1; leave it out for no limit")
		}
		ids.declare(n.Get("id"), "agent", agent.ID)
		agents = append(agents, agent)
	}
	return agents
}

// agentsTool takes a prefix that no tool has yet, since that admits nothing.
func (c *Config) agentsTool(n *yamlfile.Node) string {
	if strings.HasSuffix(n.Text(), "*") {
		return namePattern(n)
	}
	return c.toolName(n)
}
