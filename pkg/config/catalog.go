package config

import (
	"cmp"
	"context"
	"sync"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// A catalog tells conditions about the tools of a config. A tool's schema is compiled when a condition first needs it.
type catalog struct {
	tools []tool.Tool
	// known holds a condition.Tool by the name that each tool is declared under.
	known sync.Map
}

// unlisted stands for a tool that has left the config, or that is only observed.
var unlisted = tool.Tool{Name: "*"}

func (c *catalog) find(name string) *tool.Tool { return cmp.Or(tool.Find(c.tools, name), &unlisted) }

func (c *catalog) input(subject *docket.Subject) condition.Input {
	t := c.find(subject.ToolName)
	known, found := c.known.Load(t.Name)
	if !found {
		known, _ = c.known.LoadOrStore(t.Name, knowledgeOf(t))
	}
	return condition.Input{Subject: subject, Tool: known.(condition.Tool)}
}

// knowledgeOf returns what is known of t's arguments before any call is made.
func knowledgeOf(t *tool.Tool) condition.Tool {
	known := condition.Tool{Name: t.Name, Deletes: t.Operation == tool.Delete, Sensitive: t.SensitivePointers()}
	if schema, err := toolschema.Cached(t.Arguments()); err == nil {
		known.Shape = schema.Root()
	}
	return known
}

// knownTools stands before the file's policies. A tool takes its policies with
// it when it leaves the config, so nothing could judge new values for its entries.
type knownTools struct{ config *Config }

func (knownTools) Describe() docket.PolicyInfo {
	return docket.PolicyInfo{ID: "known-tools", Version: "1"}
}

func (k knownTools) Evaluate(_ context.Context, subject docket.Subject) (*docket.Verdict, error) {
	if subject.Observed || k.config.Tool(subject.ToolName) != nil {
		return nil, nil
	}
	return nil, docket.Refuse(docket.ErrUnknownTool,
		"the tool %q has left the config: its entries can be approved or rejected as they stand, but not amended or resubmitted", subject.ToolName)
}
