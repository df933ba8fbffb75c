package auth

import (
	"context"
	"sync"
	"time"
)

const (
	// A signing key that its issuer withdraws is honoured for at most this much longer.
	cacheLife    = 5 * time.Second
	cachedTokens = 1024
)

// Cached returns a Verifier that checks a busy caller's signature every few
// seconds instead of on every request. It remembers no refusal, and no token past its expiry.
func Cached(verifier Verifier, now func() time.Time) Verifier {
	return &cache{verifier: verifier, now: now, byToken: map[string]verified{}}
}

type cache struct {
	verifier Verifier
	now      func() time.Time

	mu      sync.Mutex
	byToken map[string]verified
}

type verified struct {
	who *Identity
	at  time.Time
}

func (c *cache) Verify(ctx context.Context, token string) (*Identity, error) {
	now := c.now()
	c.mu.Lock()
	known, ok := c.byToken[token]
	c.mu.Unlock()
	if ok && now.Sub(known.at) < cacheLife && now.Before(known.who.ExpiresAt) {
		return known.who, nil
	}
	who, err := c.verifier.Verify(ctx, token)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.byToken) >= cachedTokens {
		clear(c.byToken)
	}
	c.byToken[token] = verified{who, now}
	return who, nil
}
