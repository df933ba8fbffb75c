package oidcauth

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/google/go-cmp/cmp"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/test/testidp"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

// startES384 is an issuer like STS: it has keys, and no endpoint to sign in at.
func startES384(t *testing.T) (url string, mint func(shape) string) {
	key, err := ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		keys := []jose.JSONWebKey{{Key: key.Public(), KeyID: "EC384_0", Algorithm: "ES384", Use: "sig"}}
		_ = json.NewEncoder(w).Encode(shape{"issuer": url, "jwks_uri": url + "/.well-known/jwks.json", "keys": keys})
	}))
	t.Cleanup(server.Close)
	return server.URL, func(claims shape) string {
		return testidp.Sign(t, jose.SigningKey{Algorithm: jose.ES384, Key: jose.JSONWebKey{Key: key, KeyID: "EC384_0"}}, with(claims, shape{"iss": url}))
	}
}

func TestAListedSubjectIsAnAgentAndNothingElse(t *testing.T) {
	const role = "arn:aws:iam::123456789012:role/Payables"
	expiry := time.Now().Add(time.Minute).Truncate(time.Second)
	// The caller chooses all of these but sub.
	claims := shape{"sub": role, "aud": []string{"other", "docket"}, "exp": expiry.Unix(), "scope": "docket/admin docket/reviewer", "groups": "finance", "tenant": "other"}
	rs256 := testidp.Start(t)
	es384, mintES384 := startES384(t)

	for url, mint := range map[string]func(shape) string{rs256.URL: rs256.Mint, es384: mintES384} {
		v := New([]config.Issuer{{Issuer: url, Audience: "docket", Tenant: "acme", Subjects: map[string]string{role: "ap-bot"}}})
		got, err := v.Verify(t.Context(), mint(claims))
		if diff := cmp.Diff(&auth.Identity{TenantID: "acme", UserID: "ap-bot", Roles: []api.Role{api.RoleAgent}, ExpiresAt: expiry}, got); diff != "" {
			t.Error(err, diff)
		}
		for _, other := range []string{"", "ap-bot", role + "2", role + "/session", strings.ToLower(role), strings.Replace(role, "1234", "4321", 1)} {
			_, err := v.Verify(t.Context(), mint(with(claims, shape{"sub": other})))
			if !errors.Is(err, auth.ErrInvalidToken) || !strings.Contains(err.Error(), `"`+other+`"`) {
				t.Errorf("the subject %q gave %v, want a refusal that names it", other, err)
			}
		}
		if _, err := v.Verify(t.Context(), mint(with(claims, shape{"aud": "other"}))); !errors.Is(err, auth.ErrInvalidToken) {
			t.Errorf("a token for another service gave %v", err)
		}
	}
}
