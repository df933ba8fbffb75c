// Package devtoken is the token issuer of docket dev. Its key is a file, so
// whoever can read the data folder can be anyone. No Lambda links it.
package devtoken

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/auth/keyfile"
	"github.com/docket/docket/pkg/api"
)

const (
	issuerName = "docket-dev"
	keyFile    = "token.key"
	keyBytes   = 32
)

// An Issuer signs tokens and verifies its own.
type Issuer struct {
	key []byte
	now func() time.Time
}

type claims struct {
	jwt.Claims
	Tenant string     `json:"tenant"`
	Roles  []api.Role `json:"roles"`
	Groups []string   `json:"groups,omitempty"`
}

// New returns an Issuer with a key that lasts as long as the process.
func New(now func() time.Time) *Issuer { return &Issuer{key: newKey(), now: now} }

// Open returns the Issuer of a data folder, making the folder and its key if need be.
func Open(dir string) (*Issuer, error) {
	path := filepath.Join(dir, keyFile)
	key, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = keyfile.Create(path, newKey()); err == nil {
			key, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the token key: %w", err)
	}
	if len(key) != keyBytes {
		return nil, fmt.Errorf("%s is damaged; delete it to start with a new key", path)
	}
	return &Issuer{key: key, now: time.Now}, nil
}

func newKey() []byte {
	key := make([]byte, keyBytes)
	_, _ = rand.Read(key) // It never fails.
	return key
}

// Sign returns a token for who.
func (i *Issuer) Sign(who auth.Identity) (string, error) {
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: i.key}, new(jose.SignerOptions).WithType("JWT"))
	if err != nil {
		return "", err
	}
	return jwt.Signed(signer).Claims(claims{
		Claims: jwt.Claims{Issuer: issuerName, Subject: who.UserID, Expiry: jwt.NewNumericDate(who.ExpiresAt)},
		Tenant: who.TenantID,
		Roles:  who.Roles,
		Groups: who.Groups,
	}).Serialize()
}

// Verify implements auth.Verifier.
func (i *Issuer) Verify(_ context.Context, token string) (*auth.Identity, error) {
	var c claims
	signed, err := jwt.ParseSigned(token, []jose.SignatureAlgorithm{jose.HS256})
	switch {
	case err != nil || signed.Claims(i.key, &c) != nil || c.Issuer != issuerName:
		return nil, fmt.Errorf("%w: it was not made by docket token for this data folder", auth.ErrInvalidToken)
	case !i.now().Before(c.Expiry.Time()): // A missing expiry reads as the zero time, so it is refused too.
		return nil, fmt.Errorf("%w: it has expired", auth.ErrInvalidToken)
	default:
		return &auth.Identity{TenantID: c.Tenant, UserID: c.Subject, Roles: c.Roles, Groups: c.Groups, ExpiresAt: c.Expiry.Time()}, nil
	}
}
