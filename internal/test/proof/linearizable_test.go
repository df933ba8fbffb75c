package proof

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

func TestConcurrentHistoriesAreLinearizable(t *testing.T) {
	for _, kind := range eachstore.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			entries, wanted := rounds(54, 600), []string{"decision-expired", "decision-unauthorized"}
			if kind == eachstore.DynamoDB {
				entries = rounds(12, 72) // moto takes one request at a time.
			} else {
				wanted = append(wanted, handedOver, revised, byController)
			}
			check(t, serve(t, kind.Open(t)).races(seeded(t), entries), wanted...)
		})
	}
}

func TestTheCheckFailsOnABrokenStore(t *testing.T) {
	for name, broken := range map[string]docket.Store{
		"updates have no guard":           &unguardedUpdates{Store: memstore.New()},
		"hand-overs have no guard":        &unguardedHandOvers{Store: memstore.New()},
		"a filing overwrites":             &unguardedFilings{Store: memstore.New()},
		"a winner cannot know its write":  unsignedWrites{memstore.New()},
		"an acknowledged claim is lost":   forgottenWrites{memstore.New(), func(r *docket.Record) bool { return r.LastWrite().Change == docket.ChangeClaimed }},
		"a revocation is lost":            forgottenWrites{memstore.New(), func(r *docket.Record) bool { return r.LastWrite().Change == docket.ChangeRevoked }},
		"expiry is told and never stored": forgottenWrites{memstore.New(), func(r *docket.Record) bool { return r.Status == docket.Expired }},
	} {
		t.Run(name, func(t *testing.T) {
			service, random := serve(t, broken), seeded(t)
			for range 200 {
				if slices.ContainsFunc(service.races(random, len(paces)), func(h *history) bool { return !h.linearizable() }) {
					return
				}
			}
			t.Error("every history passed")
		})
	}
}

// serve runs the one-process host on a store, with a clock that races move.
func serve(t *testing.T, store docket.Store) *target {
	clock := newClock()
	server := testserver.Start(t, testserver.Options{
		Config: must(config.Parse("docket.yaml", racesConfig(window))), Store: hesitant{store}, Now: clock.Now,
	})
	return &target{
		t: t, window: window, url: server.URL, transport: newTransport(t), now: clock.Now, advance: clock.Advance,
		agent: server.Agent(), reviewers: reviewerTokens(func(person string) string { return server.Reviewer(person, "finance") }),
		relay: server.Token(auth.Identity{UserID: "chat", Roles: []api.Role{api.RoleRelay}}),
		sweep: func() error {
			_, err := server.Sweep(t.Context())
			return err
		},
	}
}

func newTransport(t *testing.T) *http.Transport {
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	t.Cleanup(transport.CloseIdleConnections)
	return transport
}

// hesitant widens the gap between reading and writing, where the races are.
type hesitant struct{ docket.Store }

func (s hesitant) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	time.Sleep(rand.N(3 * time.Millisecond))
	return s.Store.Update(ctx, read, next)
}

type unguardedHandOvers struct {
	docket.Store
	sync.Mutex
}

func (s *unguardedHandOvers) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	s.Lock()
	defer s.Unlock()
	if next.LastWrite().Change == docket.ChangeReferred {
		read = must(s.Get(ctx, read.Key()))
	}
	return s.Store.Update(ctx, read, next)
}

type unguardedUpdates struct {
	docket.Store
	sync.Mutex
}

func (s *unguardedUpdates) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	s.Lock()
	defer s.Unlock()
	return s.Store.Update(ctx, must(s.Get(ctx, read.Key())), next)
}

type unguardedFilings struct {
	docket.Store
	sync.Mutex
}

func (s *unguardedFilings) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	s.Lock()
	defer s.Unlock()
	if holder, err := s.Get(ctx, r.Key()); err == nil {
		must(s.Delete(ctx, holder))
	}
	return s.Store.Create(ctx, r)
}

// unsignedWrites loses the reply to each update, and the token that would identify it.
type unsignedWrites struct{ docket.Store }

func (s unsignedWrites) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	unsigned := *next
	unsigned.Writes = append(slices.Clip(read.Writes), docket.Write{Change: next.LastWrite().Change})
	_, err := s.Store.Update(ctx, read, &unsigned)
	return false, err
}

type forgottenWrites struct {
	docket.Store
	forgets func(*docket.Record) bool
}

func (s forgottenWrites) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	if s.forgets(next) {
		return true, nil
	}
	return s.Store.Update(ctx, read, next)
}
