package service

import (
	"context"
	"slices"

	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// agents are those that a config admits, each limited to its tools. With none listed, every
// agent may use every tool, and finds only the entries that it filed.
type agents []config.Agent

// Find returns the limits of an agent, and whether it is admitted.
func (a agents) Find(id string) (limits config.Agent, admitted bool) {
	for _, agent := range a {
		if agent.ID == id {
			return agent, true
		}
	}
	return config.Agent{}, len(a) == 0
}

// MayUse reports whether an agent may file a tool and claim its entries.
func (a agents) MayUse(id, toolName string) bool {
	limits, admitted := a.Find(id)
	return admitted && (limits.Tools == nil || glob.Any(limits.Tools, toolName))
}

// Hides reports whether r does not exist as far as p can tell.
func (a agents) Hides(p *docket.Principal, r *docket.Record) bool {
	return !access.Has(p, api.RoleAdmin) && a.shutsOut(p, r)
}

// shutsOut reports whether p is an agent that has no business with r.
func (a agents) shutsOut(p *docket.Principal, r *docket.Record) bool {
	if !access.Has(p, api.RoleAgent) {
		return false
	}
	return !a.MayUse(p.ID, r.ToolName) || len(a) == 0 && !slices.Contains(r.Filers(), p.ID)
}

// Authorize is access.Authorize, within the agents' limits.
func (a agents) Authorize(ctx context.Context, act docket.Act, p *docket.Principal, r *docket.Record) (bool, error) {
	if a.Hides(p, r) {
		return false, docket.ErrEntryNotFound
	}
	if (act == docket.ActClaim || act == docket.ActResubmit) && a.shutsOut(p, r) {
		return false, nil
	}
	return access.Authorize(ctx, act, p, r)
}
