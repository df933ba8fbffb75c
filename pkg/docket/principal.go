package docket

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// A PrincipalKind tells people from machines.
type PrincipalKind string

// The kinds of principal.
const (
	Member  PrincipalKind = "member"
	Service PrincipalKind = "service"
)

// A Principal is whoever acts, as the host has verified them.
type Principal struct {
	Kind PrincipalKind
	ID   string
	// Relay is set by a service that speaks for a person.
	Relay *Relay
	// Roles and Groups are for the host's Authorizer. The gate reads Groups only for a group's quorum.
	Roles, Groups []string
}

// ActingID returns the person a relay speaks for, or else the principal's own id.
func (p *Principal) ActingID() string {
	if p.Kind == Service && p.Relay != nil && p.Relay.MemberID != "" {
		return p.Relay.MemberID
	}
	return p.ID
}

// attestor is the only way from a principal to an Attestor, so that a service
// can never be recorded as a member.
func (p *Principal) attestor() (api.Attestor, bool) {
	switch r := p.Relay; {
	case p.Kind == Member:
		return api.Attestor{Kind: api.ByMember, ID: p.ID}, true
	case p.Kind == Service && r != nil && r.MemberID != "" && r.ChannelIdentity != "" && r.MessageID != "":
		relay := &affidavit.RelayRef{Principal: p.ID, ChannelIdentity: r.ChannelIdentity, MessageID: r.MessageID}
		return api.Attestor{Kind: api.ByMemberViaRelay, MemberID: r.MemberID, Relay: relay}, true
	default:
		return api.Attestor{}, false
	}
}

// A Caller is a principal within a tenant. A nil Principal is unresolved, and
// may act on no entry.
type Caller struct {
	TenantID  string
	Principal *Principal
}

// A Turn is the moment of a conversation that a proposal comes from.
type Turn struct {
	Caller
	ConversationID string
	Channel        string
	// Utterance is the person's unmodified words, from the host's own history
	// and never from the model.
	Utterance string
	MessageID string
}
