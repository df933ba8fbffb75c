// Package access is the service's answer to who may do what to an entry. The
// gate asks it through its Authorizer and Router ports.
package access

import (
	"context"
	"slices"
	"strings"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// Caller returns the bearer of a token as the gate sees them. Only a reviewer is a person.
func Caller(who *auth.Identity) docket.Caller {
	p := &docket.Principal{Kind: docket.Service, ID: who.UserID}
	if who.Has(api.RoleReviewer) {
		p.Kind, p.Groups = docket.Member, who.Groups
	}
	for _, role := range who.Roles {
		p.Roles = append(p.Roles, string(role))
	}
	return docket.Caller{TenantID: who.TenantID, Principal: p}
}

// Authorize is the gate's Authorizer.
func Authorize(_ context.Context, act docket.Act, p *docket.Principal, r *docket.Record) (bool, error) {
	switch act {
	case docket.ActDecide:
		return mayTryToDecide(p, r), nil
	case docket.ActRefer:
		return Has(p, api.RoleAdmin) || mayTryToDecide(p, r) || isPerson(p) && r.HandedOverBy(p.ActingID()), nil
	case docket.ActRevoke:
		return Has(p, api.RoleAdmin) || proposes(p, r) || isPerson(p) && approved(p.ActingID(), r), nil
	case docket.ActWithdraw:
		return Has(p, api.RoleAdmin) || proposes(p, r), nil
	case docket.ActResubmit:
		return proposes(p, r), nil
	case docket.ActClaim:
		return Has(p, api.RoleAgent), nil
	case docket.ActReport:
		return Has(p, api.RoleAgent) || Has(p, api.RoleAdmin), nil
	case docket.ActOverrideClaim, docket.ActOverrideReviewer:
		return Has(p, api.RoleAdmin), nil
	default:
		return false, nil
	}
}

func proposes(p *docket.Principal, r *docket.Record) bool {
	return Has(p, api.RoleAgent) || isPerson(p) && p.ActingID() == r.UserID
}

func approved(userID string, r *docket.Record) bool {
	return r.Status == docket.Approved && (r.Decision != nil && r.Decision.By == userID || r.DecisionOf(userID) != nil)
}

// IsReviewerOf reports whether r is addressed to a person who is not barred from it as its proposer.
func IsReviewerOf(p *docket.Principal, r *docket.Record) bool {
	return addressed(p, r) && !excluded(p.ActingID(), r)
}

func mayTryToDecide(p *docket.Principal, r *docket.Record) bool {
	switch {
	case !isPerson(p):
		return false
	case r.Audience() == nil:
		// Nobody decides it. Whoever may read it is told why.
		return MayRead(p, r)
	case excluded(p.ActingID(), r):
		return false
	default:
		// The gate has its own, more exact, refusal for an approver who is not listed.
		return addressed(p, r) || r.Requirement.Kind == docket.MultiParty && r.Status == docket.Pending
	}
}

// MayRead reports whether p may see r, which is of p's tenant.
func MayRead(p *docket.Principal, r *docket.Record) bool {
	return Has(p, api.RoleAgent) || Has(p, api.RoleAdmin) || isPerson(p) && (Raised(p.ActingID(), r) || addressed(p, r) || wasAddressed(p, r) || r.DecisionOf(p.ActingID()) != nil)
}

// Raised reports whether a person proposed r, filed it or handed it over.
func Raised(userID string, r *docket.Record) bool {
	return userID == r.UserID || slices.Contains(r.Filers(), userID) ||
		slices.ContainsFunc(r.Referrals, func(referral docket.Referral) bool { return referral.By == userID })
}

// Awaits reports whether r is waiting for a decision that p can give.
func Awaits(p *docket.Principal, r *docket.Record) bool {
	return r.Status == docket.Pending && addressed(p, r) && !Barred(p.ActingID(), r)
}

// Barred reports whether r cannot take a person's decision, even if it is addressed to them.
func Barred(userID string, r *docket.Record) bool {
	return excluded(userID, r) || r.DecisionOf(userID) != nil
}

// excluded reports whether a person proposed r where someone else's judgement is
// asked for: by a policy, or by an admin, who then cannot decide it either. An
// agent that spells an address loosely still means that person.
func excluded(userID string, r *docket.Record) bool {
	var interested []string
	for _, referral := range r.Referrals {
		if referral.Imposed {
			interested = append(interested, referral.By)
		}
	}
	if kind := r.Requirement.Kind; kind == docket.ReferralRequired || kind == docket.MultiParty || interested != nil {
		interested = slices.Concat(interested, r.Filers(), []string{r.UserID})
	}
	return slices.ContainsFunc(interested, func(id string) bool { return strings.EqualFold(strings.TrimSpace(id), userID) })
}

// Addresses returns every name under which an entry can reach a person.
func Addresses(userID string, groups []string) []docket.Reviewer {
	addresses := []docket.Reviewer{{UserID: userID}}
	for _, group := range groups {
		addresses = append(addresses, docket.Reviewer{Group: group})
	}
	return addresses
}

func addressed(p *docket.Principal, r *docket.Record) bool {
	return slices.ContainsFunc(r.Audience(), func(to docket.Reviewer) bool { return reaches(to, p) })
}

func wasAddressed(p *docket.Principal, r *docket.Record) bool {
	return slices.ContainsFunc(r.Referrals, func(referral docket.Referral) bool { return reaches(referral.From, p) })
}

func reaches(to docket.Reviewer, p *docket.Principal) bool {
	return to.UserID != "" && to.UserID == p.ActingID() || to.Group != "" && slices.Contains(p.Groups, to.Group)
}

func isPerson(p *docket.Principal) bool { return p.Kind == docket.Member || p.Relay != nil }

// Has reports whether p has a role.
func Has(p *docket.Principal, role api.Role) bool { return slices.Contains(p.Roles, string(role)) }
