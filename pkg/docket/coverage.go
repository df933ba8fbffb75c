package docket

import (
	"context"

	"github.com/docket/docket/pkg/affidavit"
)

// A CoverageGap is a way in which a tool's write can get past the gate.
type CoverageGap string

// The gaps in coverage.
const (
	NoExecute        CoverageGap = "no-execute"        // the tool has no function to replace
	ProviderExecuted CoverageGap = "provider-executed" // the model's provider runs it
	HostedMCP        CoverageGap = "hosted-mcp"        // a remote MCP server runs it
)

func (c CoverageGap) valid() bool { return c == NoExecute || c == ProviderExecuted || c == HostedMCP }

// A WriteTool is a tool of an agent framework that would write if it were run.
type WriteTool struct {
	// Proposal describes the write. Its Args are set from each call.
	Proposal Proposal
	// Execute is the tool's own function. The gate never calls it.
	Execute func(context.Context, affidavit.Value) error
	// RunsAt is ProviderExecuted or HostedMCP for a tool that runs outside this process.
	RunsAt CoverageGap
}

// Wrap returns the function to give the model in place of the tool's own: it
// files a proposal and writes nothing. A tool that the gate cannot stand in
// front of is refused, unless Config.Uncovered declares it.
func (g *Gate) Wrap(ctx context.Context, tool WriteTool) (func(context.Context, Turn, affidavit.Value) (Filing, error), error) {
	name, gap := tool.Proposal.ToolName, tool.RunsAt
	if gap == "" && tool.Execute == nil {
		gap = NoExecute
	}
	if _, declared := g.cfg.Uncovered[name]; gap != "" && !declared {
		g.emitCoverageRefused(ctx, name, gap, "wire-up")
		return nil, Refuse(ErrCoverageRefused, "the tool %q could write without passing the gate (%s)", name, gap)
	}
	return func(ctx context.Context, turn Turn, args affidavit.Value) (Filing, error) {
		call := tool.Proposal
		call.Args = args
		return g.File(ctx, turn, &call)
	}, nil
}
