// Package oidcauth verifies the access tokens of OpenID Connect issuers.
package oidcauth

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/config"
)

// algorithms are all asymmetric: an issuer's published key must never be able to sign.
var algorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512,
	jose.PS256, jose.PS384, jose.PS512,
	jose.ES256, jose.ES384, jose.ES512,
	jose.EdDSA,
}

type verifier struct {
	issuers map[string]*issuer
	now     func() time.Time
}

// An issuer may be configured more than once, for different audiences.
type issuer struct {
	keys  *keyring
	rules []config.Issuer
}

// New returns a verifier of the issuers' tokens. It does no I/O: an issuer is
// first contacted when one of its tokens arrives.
func New(issuers []config.Issuer) auth.Verifier { return newVerifier(issuers, time.Now) }

func newVerifier(issuers []config.Issuer, now func() time.Time) *verifier {
	v := &verifier{issuers: map[string]*issuer{}, now: now}
	for _, rule := range issuers {
		known := v.issuers[rule.Issuer]
		if known == nil {
			known = &issuer{keys: newKeyring(rule.Issuer, now)}
			v.issuers[rule.Issuer] = known
		}
		known.rules = append(known.rules, rule)
	}
	return v
}

func (v *verifier) Verify(ctx context.Context, token string) (*auth.Identity, error) {
	parsed, err := jwt.ParseSigned(token, algorithms)
	if _, signedOtherwise := errors.AsType[*jose.ErrUnexpectedSignatureAlgorithm](err); signedOtherwise {
		return nil, refuse("its issuer did not sign it with a published key")
	}
	var unverified jwt.Claims
	if err != nil || parsed.UnsafeClaimsWithoutVerification(&unverified) != nil {
		return nil, refuse("it is not a JWT")
	}
	from := v.issuers[unverified.Issuer]
	if from == nil {
		return nil, refuse("its issuer is not one that this service trusts")
	}
	header := parsed.Headers[0]
	keys, err := from.keys.find(ctx, header.KeyID)
	if err != nil {
		return nil, err
	}
	verified, err := oidc.NewVerifier(unverified.Issuer, &oidc.StaticKeySet{PublicKeys: keys}, &oidc.Config{
		SupportedSigningAlgs: []string{header.Algorithm}, // ParseSigned has checked that it is one of ours
		SkipClientIDCheck:    true,                       // each rule has its own audience
		Now:                  v.now,
	}).Verify(ctx, token)
	if _, expired := errors.AsType[*oidc.TokenExpiredError](err); expired {
		return nil, refuse("it has expired")
	}
	if err != nil {
		return nil, refuse("its issuer did not sign it, or it is not valid yet")
	}
	c := claims{token: verified}
	if err := verified.Claims(&c.values); err != nil {
		return nil, refuse("its claims are malformed")
	}
	for _, rule := range from.rules {
		if c.addressedTo(rule) {
			return c.identity(rule)
		}
	}
	return nil, refuse("it is for another audience or client")
}

func refuse(reason string) error { return fmt.Errorf("%w: %s", auth.ErrInvalidToken, reason) }
