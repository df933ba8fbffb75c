// Package testidp is an OpenID Connect provider on loopback, for tests. It
// serves discovery, keys, the code flow with PKCE and client credentials.
package testidp

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

// The names that Issuer configures.
const (
	Audience    = "docket"
	WebClientID = "docket-web"
)

// Claims are a token's claims. A nil value leaves the claim out.
type Claims map[string]any

// A Server is a running provider.
type Server struct {
	// URL is the issuer.
	URL string

	t        testing.TB
	down     atomic.Bool
	requests atomic.Int64

	mu      sync.Mutex
	keys    []jose.JSONWebKey // the last one signs
	person  Claims
	clients map[string]client
	codes   map[string]grant
}

// Start runs a provider until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{t: t, clients: map[string]client{}, codes: map[string]grant{}}
	s.Rotate()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /.well-known/openid-configuration", s.discovery)
	mux.HandleFunc("GET /keys", s.publishKeys)
	mux.HandleFunc("GET /authorize", s.authorize)
	mux.HandleFunc("POST /token", s.token)
	mux.HandleFunc("OPTIONS /", func(http.ResponseWriter, *http.Request) {})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "authorization, content-type")
		if s.down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Issuer configures Docket for this provider: the tenant is in the claim
// "tenant", and each role is granted by the scope "docket/<role>".
func (s *Server) Issuer() config.Issuer {
	roles := map[api.Role]config.Grant{}
	for _, role := range []api.Role{api.RoleAgent, api.RoleEvidence, api.RoleReviewer, api.RoleRelay, api.RoleAdmin} {
		roles[role] = config.Grant{Scope: "docket/" + string(role)}
	}
	return config.Issuer{Issuer: s.URL, Audience: Audience, TenantClaim: "tenant", WebClientID: WebClientID, Roles: roles}
}

// Mint signs a token. Unless claims say otherwise it is from this issuer, for
// Audience, and good for an hour.
func (s *Server) Mint(claims Claims) string {
	now := time.Now()
	all := Claims{"iss": s.URL, "aud": Audience, "iat": now.Unix(), "exp": now.Add(time.Hour).Unix()}
	maps.Copy(all, claims)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })

	s.mu.Lock()
	key := s.keys[len(s.keys)-1]
	s.mu.Unlock()
	return Sign(s.t, jose.SigningKey{Algorithm: jose.RS256, Key: key}, all)
}

// Sign returns a token with exactly these claims. If the key is a jose.JSONWebKey, the token names its id.
func Sign(t testing.TB, key jose.SigningKey, claims Claims) string {
	var token string
	signer, err := jose.NewSigner(key, new(jose.SignerOptions).WithType("JWT"))
	if err == nil {
		token, err = jwt.Signed(signer).Claims(map[string]any(claims)).Serialize()
	}
	if err != nil {
		t.Errorf("signing a token: %v", err)
	}
	return token
}

// Rotate publishes a new key beside the old ones, and signs with it from now on.
func (s *Server) Rotate() {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		s.t.Fatal(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keys = append(s.keys, jose.JSONWebKey{Key: key, KeyID: rand.Text(), Algorithm: "RS256", Use: "sig"})
}

// WithdrawOldKeys stops publishing all but the newest key.
func (s *Server) WithdrawOldKeys() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keys = s.keys[len(s.keys)-1:]
}

// SetDown makes every request fail with a 503, or work again.
func (s *Server) SetDown(down bool) { s.down.Store(down) }

// Requests counts the requests received so far.
func (s *Server) Requests() int { return int(s.requests.Load()) }

func (s *Server) discovery(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, map[string]any{
		"issuer":                                s.URL,
		"authorization_endpoint":                s.URL + "/authorize",
		"token_endpoint":                        s.URL + "/token",
		"jwks_uri":                              s.URL + "/keys",
		"response_types_supported":              []string{"code"},
		"subject_types_supported":               []string{"public"},
		"code_challenge_methods_supported":      []string{"S256"},
		"id_token_signing_alg_values_supported": []string{"RS256"},
	})
}

func (s *Server) publishKeys(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var set jose.JSONWebKeySet
	for _, key := range s.keys {
		set.Keys = append(set.Keys, key.Public())
	}
	reply(w, http.StatusOK, set)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client reports a broken reply
}
