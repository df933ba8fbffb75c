package service

import (
	"strings"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// An Operation is something that a token can ask of the service, through any entrance.
type Operation int

// The operations. Public is the only one that needs no token.
const (
	OpPublic Operation = iota
	OpDescribeSelf
	OpListTools
	OpFile
	OpKeepContext
	OpResubmit
	OpDecide
	OpRefer
	OpWithdraw
	OpRevoke
	OpClaim
	OpReport
	OpRead
	OpReadCard
	OpList
	OpInsights
	OpInbox
	OpOpenSocket
	OpWatch
)

// roles says which roles may ask for each operation. Package access then says on which entries.
var roles = map[Operation][]api.Role{
	OpPublic:       nil,
	OpDescribeSelf: nil,
	OpListTools:    api.Roles(),
	OpFile:         {api.RoleAgent},
	OpKeepContext:  {api.RoleAgent},
	OpResubmit:     {api.RoleAgent, api.RoleReviewer},
	OpDecide:       {api.RoleReviewer, api.RoleRelay},
	OpRefer:        {api.RoleReviewer, api.RoleAdmin},
	OpWithdraw:     {api.RoleAgent, api.RoleReviewer, api.RoleAdmin},
	OpRevoke:       {api.RoleAgent, api.RoleReviewer, api.RoleAdmin},
	OpReadCard:     {api.RoleAgent, api.RoleAdmin, api.RoleReviewer, api.RoleRelay},
	OpClaim:        {api.RoleAgent},
	OpReport:       {api.RoleAgent, api.RoleAdmin},
	OpRead:         {api.RoleAgent, api.RoleAdmin, api.RoleReviewer},
	OpList:         {api.RoleAgent, api.RoleAdmin},
	OpInsights:     {api.RoleAdmin},
	OpInbox:        {api.RoleReviewer},
	OpOpenSocket:   {api.RoleReviewer, api.RoleAgent},
	OpWatch:        {api.RoleAgent, api.RoleAdmin, api.RoleReviewer},
}

// Roles returns the roles of which op needs one, or nil if it needs none.
func (op Operation) Roles() []api.Role { return roles[op] }

// Allow refuses an operation that who may not ask for. Each method starts with
// it, so an entrance calls it only to refuse before it reads a body.
func (s *Service) Allow(who *auth.Identity, op Operation) error {
	_, admitted := s.agents.Find(who.UserID)
	switch needed := op.Roles(); {
	case who.ProposesAndDecides():
		return docket.Refuse(api.ErrForbidden, "a token cannot have the agent role together with reviewer or relay")
	case needed != nil && !who.Has(needed...):
		names := make([]string, len(needed))
		for i, role := range needed {
			names[i] = string(role)
		}
		return docket.Refuse(api.ErrForbidden, "this needs the role %s", strings.Join(names, " or "))
	case needed != nil && who.Has(api.RoleAgent) && !admitted:
		return docket.Refuse(api.ErrForbidden, "the agent %q is not listed under agents in the config", who.UserID)
	default:
		return nil
	}
}
