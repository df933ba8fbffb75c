package auth

import (
	"context"
	"testing"
	"time"
)

// issuer accepts each token until the time that it holds for it.
type issuer struct {
	now    time.Time
	tokens map[string]time.Time
}

func (i *issuer) Verify(_ context.Context, token string) (*Identity, error) {
	if !i.now.Before(i.tokens[token]) {
		return nil, ErrInvalidToken
	}
	return &Identity{UserID: token, ExpiresAt: i.tokens[token]}, nil
}

func TestACachedTokenLastsOnlySecondsAndNeverPastItsExpiry(t *testing.T) {
	start := time.Now()
	source := &issuer{start, map[string]time.Time{"brief": start.Add(time.Second), "withdrawn": start.Add(time.Hour)}}
	cached := Cached(source, func() time.Time { return source.now })
	expect := func(after time.Duration, token string, accepted bool) {
		t.Helper()
		source.now = start.Add(after)
		if who, err := cached.Verify(t.Context(), token); (err == nil) != accepted || accepted && who.UserID != token {
			t.Errorf("after %v, %s gave %v, %v", after, token, who, err)
		}
	}
	expect(0, "brief", true)
	expect(0, "withdrawn", true)
	expect(0, "new", false)
	delete(source.tokens, "withdrawn")
	source.tokens["new"] = start.Add(time.Hour)

	expect(time.Second, "new", true)
	expect(time.Second, "brief", false)
	expect(time.Second, "withdrawn", true)
	expect(cacheLife, "withdrawn", false)
}
