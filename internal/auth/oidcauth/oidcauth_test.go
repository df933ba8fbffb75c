package oidcauth

import (
	"encoding/base64"
	"errors"
	"maps"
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

type shape = testidp.Claims

var (
	cognitoPerson  = shape{"aud": nil, "sub": "7d1c", "token_use": "access", "client_id": "web", "username": "ana", "scope": "openid", "cognito:groups": []string{"reviewers", "finance"}}
	cognitoMachine = shape{"aud": nil, "sub": "bot", "token_use": "access", "client_id": "bot", "scope": "docket/agent docket/evidence"}
	oktaPerson     = shape{"aud": "api://docket", "sub": "00u1", "cid": "web", "org": "acme", "email": "ana@example.com", "scp": []string{"openid", "review"}, "groups": []string{"staff"}}
	oktaMachine    = shape{"aud": "api://docket", "sub": "0oa9", "cid": "0oa9", "org": "acme", "scp": []string{"propose"}}
)

func with(base, changes shape) shape {
	changed := maps.Clone(base)
	maps.Copy(changed, changes)
	return changed
}

func providers(t *testing.T) (cognito, okta *testidp.Server, v auth.Verifier) {
	cognito, okta = testidp.Start(t), testidp.Start(t)
	return cognito, okta, New([]config.Issuer{{
		Issuer: cognito.URL, ClientIDs: []string{"web", "bot"}, Tenant: "main", UserClaim: "username", GroupsClaim: "cognito:groups",
		Roles: map[api.Role]config.Grant{"agent": {Scope: "docket/agent"}, "evidence": {Scope: "docket/evidence"}, "reviewer": {Group: "reviewers"}, "admin": {}},
	}, {
		Issuer: okta.URL, Audience: "api://docket", TenantClaim: "org", UserClaim: "email",
		Roles: map[api.Role]config.Grant{"agent": {Scope: "propose"}, "reviewer": {Scope: "review", Group: "staff"}},
	}, {
		Issuer: okta.URL, Audience: "web", WebClientID: "web", Tenant: "other",
		Roles: map[api.Role]config.Grant{"reviewer": {Group: "staff"}},
	}})
}

func TestAccessTokensGiveTheirIdentity(t *testing.T) {
	cognito, okta, v := providers(t)
	expiry := time.Now().Add(time.Minute).Truncate(time.Second)
	for name, tc := range map[string]struct {
		from   *testidp.Server
		claims shape
		want   auth.Identity
	}{
		"a Cognito person":            {cognito, cognitoPerson, auth.Identity{TenantID: "main", UserID: "ana", Roles: []api.Role{"reviewer"}, Groups: []string{"reviewers", "finance"}}},
		"a Cognito machine":           {cognito, cognitoMachine, auth.Identity{TenantID: "main", UserID: "bot", Roles: []api.Role{"agent", "evidence"}}},
		"an Okta person":              {okta, oktaPerson, auth.Identity{TenantID: "acme", UserID: "ana@example.com", Roles: []api.Role{"reviewer"}, Groups: []string{"staff"}}},
		"an Okta machine":             {okta, oktaMachine, auth.Identity{TenantID: "acme", UserID: "0oa9", Roles: []api.Role{"agent"}}},
		"the scope without its group": {okta, with(oktaPerson, shape{"groups": nil}), auth.Identity{TenantID: "acme", UserID: "ana@example.com"}},
		"one group, with a space":     {okta, with(oktaPerson, shape{"groups": "former staff"}), auth.Identity{TenantID: "acme", UserID: "ana@example.com", Groups: []string{"former staff"}}},
		"an issuer's second audience": {okta, with(oktaPerson, shape{"aud": "web"}), auth.Identity{TenantID: "other", UserID: "00u1", Roles: []api.Role{"reviewer"}, Groups: []string{"staff"}}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := v.Verify(t.Context(), tc.from.Mint(with(tc.claims, shape{"exp": expiry.Unix()})))
			if err != nil {
				t.Fatal(err)
			}
			tc.want.ExpiresAt = expiry
			if diff := cmp.Diff(&tc.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBadTokensAreRefusedWithTheirCause(t *testing.T) {
	cognito, okta, v := providers(t)
	stranger := testidp.Start(t)
	hour := time.Now().Add(time.Hour).Unix()
	unsigned := base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + strings.Split(okta.Mint(oktaPerson), ".")[1] + "."
	symmetric := testidp.Sign(t, jose.SigningKey{Algorithm: jose.HS256, Key: make([]byte, 32)}, with(oktaPerson, shape{"iss": okta.URL, "exp": hour}))
	altered := strings.Split(okta.Mint(oktaMachine), ".")
	altered[1] = strings.Split(okta.Mint(oktaPerson), ".")[1]

	for name, tc := range map[string]struct{ token, cause string }{
		"empty":                        {"", "not a JWT"},
		"expired":                      {okta.Mint(with(oktaPerson, shape{"exp": time.Now().Unix() - 1})), "expired"},
		"with no expiry":               {okta.Mint(with(oktaPerson, shape{"exp": nil})), "expired"},
		"not valid yet":                {okta.Mint(with(oktaPerson, shape{"nbf": hour})), "not valid yet"},
		"unsigned":                     {unsigned, "did not sign"},
		"signed with a secret":         {symmetric, "did not sign"},
		"altered":                      {strings.Join(altered, "."), "did not sign"},
		"signed by another issuer":     {cognito.Mint(with(oktaPerson, shape{"iss": okta.URL})), "did not sign"},
		"of an unknown issuer":         {stranger.Mint(oktaPerson), "issuer is not one"},
		"for another audience":         {okta.Mint(with(oktaPerson, shape{"aud": "api://mail"})), "another audience"},
		"for no audience":              {okta.Mint(with(oktaPerson, shape{"aud": nil})), "another audience"},
		"of another client":            {cognito.Mint(with(cognitoPerson, shape{"client_id": "shop"})), "another audience"},
		"a Cognito ID token":           {cognito.Mint(with(cognitoPerson, shape{"token_use": "id", "aud": "web"})), "another audience"},
		"marked for another use":       {okta.Mint(with(oktaPerson, shape{"token_use": "id"})), "not an access token"},
		"an Okta ID token":             {okta.Mint(with(oktaPerson, shape{"at_hash": "x"})), "not an access token"},
		"a Keycloak ID token":          {okta.Mint(with(oktaPerson, shape{"typ": "ID"})), "not an access token"},
		"an ID token with a nonce":     {okta.Mint(with(oktaPerson, shape{"nonce": "n", "scp": nil})), "not an access token"},
		"the page's own ID token":      {okta.Mint(with(oktaPerson, shape{"aud": "web", "scp": nil})), "not an access token"},
		"with no tenant":               {okta.Mint(with(oktaPerson, shape{"org": nil})), "no org claim"},
		"with two tenants":             {okta.Mint(with(oktaPerson, shape{"org": []string{"a", "b"}})), "no org claim"},
		"of a nameless reviewer":       {okta.Mint(with(oktaPerson, shape{"email": nil})), "no email claim"},
		"with an unverified email":     {okta.Mint(with(oktaPerson, shape{"email_verified": false})), "not verified"},
		"unverified, said as text":     {okta.Mint(with(oktaPerson, shape{"email_verified": "false"})), "not verified"},
		"of an Entra app that reviews": {okta.Mint(with(oktaPerson, shape{"idtyp": "app"})), "machine's token"},
		"of a machine that reviews":    {okta.Mint(with(oktaMachine, shape{"aud": "web", "groups": "staff"})), "machine's token"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := v.Verify(t.Context(), tc.token)
			if !errors.Is(err, auth.ErrInvalidToken) || !strings.Contains(err.Error(), tc.cause) {
				t.Errorf("got %v, want a refusal that says %q", err, tc.cause)
			}
		})
	}
	if n := stranger.Requests(); n != 0 {
		t.Errorf("an unknown issuer got %d requests", n)
	}
}
