package docket

import (
	"context"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// A WriteTool is a tool of an agent framework that would write if it were run.
type WriteTool struct {
	// Proposal describes the write. Its Args are set from each call.
	Proposal Proposal
	// Execute is the tool's own function. The gate never calls it.
	Execute func(context.Context, affidavit.Value) error
	// RunsAt is ProviderExecuted or HostedMCP for a tool that runs outside this process.
	RunsAt api.CoverageGap
}

// Wrap returns the function to give the model in place of the tool's own: it
// files a proposal and writes nothing. A tool that the gate cannot stand in
// front of is refused, unless Config.Uncovered declares it.
func (g *Gate) Wrap(ctx context.Context, tool WriteTool) (func(context.Context, Turn, affidavit.Value) (Filing, error), error) {
	name, gap := tool.Proposal.ToolName, tool.RunsAt
	if gap == "" && tool.Execute == nil {
		gap = api.NoExecute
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
