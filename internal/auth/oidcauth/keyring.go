package oidcauth

import (
	"context"
	"crypto"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

const (
	// keyLife is how long a key that the issuer has withdrawn may still be accepted.
	keyLife = 15 * time.Minute
	// outagePause is how long known keys are used without asking an issuer that has just failed.
	outagePause = time.Minute

	// Anyone can send a token with an unknown key id, so fetches are rationed.
	fetchEvery = 2 * time.Second
	fetchBurst = 5

	fetchTimeout   = 5 * time.Second
	maxKeySetBytes = 1 << 20
)

// A keyring caches one issuer's public keys. It stands in for oidc.RemoteKeySet,
// which fetches for every bad signature and never forgets a withdrawn key by itself.
type keyring struct {
	issuer string
	now    func() time.Time
	ration *rate.Limiter
	flight singleflight.Group
	latest atomic.Pointer[keySet]
}

// A keySet is the last keys fetched, and the error if a later fetch failed.
type keySet struct {
	keys    []jose.JSONWebKey
	err     error
	staleAt time.Time
}

func newKeyring(issuer string, now func() time.Time) *keyring {
	k := &keyring{issuer: issuer, now: now, ration: rate.NewLimiter(rate.Every(fetchEvery), fetchBurst)}
	k.latest.Store(&keySet{})
	return k
}

// find returns the keys with that id, or all of them for no id. It fails only
// if it has none and the issuer could not be asked.
func (k *keyring) find(ctx context.Context, id string) ([]crypto.PublicKey, error) {
	set := k.latest.Load()
	if keys := set.withID(id); len(keys) > 0 && k.now().Before(set.staleAt) {
		return keys, nil
	}
	select {
	case <-k.flight.DoChan("", k.refresh):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	set = k.latest.Load()
	if keys := set.withID(id); len(keys) > 0 {
		return keys, nil
	}
	return nil, set.err
}

func (k *keyring) refresh() (any, error) {
	if !k.ration.AllowN(k.now(), 1) {
		return nil, nil
	}
	// The fetch serves every waiting request, so none of them may cancel it.
	ctx, cancel := context.WithTimeout(context.Background(), fetchTimeout)
	defer cancel()
	keys, err := fetchKeys(ctx, k.issuer)
	if err != nil {
		err = fmt.Errorf("fetching the keys of %s: %w", k.issuer, err)
		k.latest.Store(&keySet{keys: k.latest.Load().keys, err: err, staleAt: k.now().Add(outagePause)})
		return nil, err
	}
	k.latest.Store(&keySet{keys: keys, staleAt: k.now().Add(keyLife)})
	return nil, nil
}

func (s *keySet) withID(id string) []crypto.PublicKey {
	var keys []crypto.PublicKey
	for _, key := range s.keys {
		if id == "" || key.KeyID == id {
			keys = append(keys, key.Key)
		}
	}
	return keys
}

func fetchKeys(ctx context.Context, issuer string) ([]jose.JSONWebKey, error) {
	provider, err := oidc.NewProvider(ctx, issuer)
	if err != nil {
		return nil, err
	}
	var discovered oidc.ProviderConfig
	if err := provider.Claims(&discovered); err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, discovered.JWKSURL, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", discovered.JWKSURL, resp.Status)
	}
	var published struct{ Keys []json.RawMessage }
	if err := json.NewDecoder(io.LimitReader(resp.Body, maxKeySetBytes)).Decode(&published); err != nil {
		return nil, err
	}
	var keys []jose.JSONWebKey
	for _, raw := range published.Keys {
		// One key of a kind that we do not know must not hide the others.
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && key.IsPublic() && key.Use != "enc" {
			keys = append(keys, key)
		}
	}
	return keys, nil
}
