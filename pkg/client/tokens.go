package client

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/docket/docket/pkg/api"
)

// Token returns a source of one fixed token, such as `docket token` prints.
func Token(token string) oauth2.TokenSource {
	return oauth2.StaticTokenSource(&oauth2.Token{AccessToken: strings.TrimSpace(token)})
}

// Credentials returns a source of machine tokens from OAuth 2's client credentials
// grant. It keeps each until just before it expires, since issuers bill by the token.
func Credentials(tokenURL, clientID, clientSecret string, scopes ...string) oauth2.TokenSource {
	return CredentialsFor("", tokenURL, clientID, clientSecret, scopes...)
}

// CredentialsFor is Credentials for an issuer that must be told the API's audience, as Auth0 must.
func CredentialsFor(audience, tokenURL, clientID, clientSecret string, scopes ...string) oauth2.TokenSource {
	issuer := clientcredentials.Config{TokenURL: tokenURL, ClientID: clientID, ClientSecret: clientSecret, Scopes: scopes}
	if audience != "" {
		issuer.EndpointParams = url.Values{"audience": {audience}}
	}
	return issuer.TokenSource(context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: attemptTimeout}))
}

func (c *Client) bearer() (string, error) {
	token, err := c.cfg.Tokens.Token()
	if err == nil {
		return "Bearer " + token.AccessToken, nil
	}
	if errors.Is(err, api.ErrUnauthenticated) {
		return "", err
	}
	if answer, ok := errors.AsType[*oauth2.RetrieveError](err); ok && !isTransient(answer.Response.StatusCode) {
		return "", fmt.Errorf("%w: the issuer gave no token: %w", api.ErrUnauthenticated, err)
	}
	return "", unavailable(fmt.Errorf("getting a token: %w", err))
}

// tokenLife is how long the present token has left. A socket is told nothing after that.
func (c *Client) tokenLife() (time.Duration, error) {
	token, err := c.cfg.Tokens.Token()
	if err != nil {
		return 0, err
	}
	if !token.Expiry.IsZero() {
		return time.Until(token.Expiry), nil
	}
	var claims jwt.Claims
	signed, err := jwt.ParseSigned(token.AccessToken, tokenAlgorithms)
	if readable := err == nil && signed.UnsafeClaimsWithoutVerification(&claims) == nil; readable && claims.Expiry != nil {
		return time.Until(claims.Expiry.Time()), nil
	}
	return math.MaxInt64, nil
}

// tokenAlgorithms are those that sign the tokens which the service takes. The client only reads a token's expiry.
var tokenAlgorithms = []jose.SignatureAlgorithm{
	jose.HS256, jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512, jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}
