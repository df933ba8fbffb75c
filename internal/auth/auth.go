// Package auth says who a bearer token belongs to. Its subpackages verify tokens.
package auth

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/docket/docket/pkg/api"
)

// ErrInvalidToken is wrapped by every refusal of a token, with a reason that
// is safe to show. Any other error means that the token could not be checked.
var ErrInvalidToken = errors.New("the token is not valid")

// A Verifier checks a bearer token.
type Verifier interface {
	Verify(ctx context.Context, token string) (*Identity, error)
}

// An Identity is what a verified token says of its bearer.
type Identity struct {
	TenantID  string     `json:"tenantId"`
	UserID    string     `json:"userId"`
	Roles     []api.Role `json:"roles"`
	Groups    []string   `json:"groups"`
	ExpiresAt time.Time  `json:"expiresAt"`
}

// Has reports whether the bearer has any of the roles.
func (id *Identity) Has(roles ...api.Role) bool {
	return slices.ContainsFunc(roles, func(role api.Role) bool { return slices.Contains(id.Roles, role) })
}

// ProposesAndDecides reports whether the roles would let an agent approve its own writes.
func (id *Identity) ProposesAndDecides() bool {
	return id.Has(api.RoleAgent) && id.Has(api.RoleReviewer, api.RoleRelay)
}
