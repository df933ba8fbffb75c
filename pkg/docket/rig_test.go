package docket_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

const tenant = "acme"

var (
	val     = affidavit.MustParseValue
	agent   = docket.Caller{TenantID: tenant, Principal: &docket.Principal{Kind: docket.Service, ID: "bot"}}
	approve = docket.Review{Decision: docket.Approve}
	reject  = docket.Review{Decision: docket.Reject}

	standingOrder = docket.Verdict{Requirement: docket.Requirement{Kind: docket.StandingOrder}}
	toCy          = docket.Verdict{Requirement: docket.Requirement{Kind: docket.ReferralRequired}, Reviewer: docket.Reviewer{UserID: "cy"}}
	twoOfThree    = docket.Verdict{Requirement: docket.Requirement{Kind: docket.MultiParty, Approvers: []string{"bo", "cy", "di"}, Required: 2}}
)

func person(id string) docket.Caller {
	return docket.Caller{TenantID: tenant, Principal: &docket.Principal{Kind: docket.Member, ID: id}}
}

func saying(utterance string) docket.Turn {
	return docket.Turn{Caller: agent, ConversationID: "c-1", Channel: "chat", Utterance: utterance}
}

func refund(amount string) *docket.Proposal {
	return &docket.Proposal{
		ToolName: "refund", EntityType: "Refund", UserID: "ana", Args: val(`{"order":"ORD-17","amount":` + amount + `}`),
		Fields: []docket.FieldSpec{{Name: "order", Kind: docket.KindText, Required: true}, {Name: "amount", Kind: docket.KindNumber}},
	}
}

func amending(name, value string) docket.Review {
	return docket.Review{Decision: docket.Approve, Amendments: affidavit.Amendments{name: val(value)}}
}

type policyFunc func(docket.Subject) (*docket.Verdict, error)

func (policyFunc) Describe() docket.PolicyInfo { return docket.PolicyInfo{ID: "p", Version: "1"} }

func (f policyFunc) Evaluate(_ context.Context, s docket.Subject) (*docket.Verdict, error) {
	return f(s)
}

// byAmount gives each amount that it lists a verdict, and passes on the rest.
func byAmount(verdicts map[string]docket.Verdict) func(*docket.Config) {
	return func(cfg *docket.Config) {
		cfg.Policies = []docket.Policy{policyFunc(func(s docket.Subject) (*docket.Verdict, error) {
			if verdict, ok := verdicts[s.Affidavit.Values()["amount"].String()]; ok {
				return &verdict, nil
			}
			return nil, nil
		})}
	}
}

func argsAsGuesses(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]docket.Guess, error) {
	guesses := map[string]docket.Guess{}
	for name, value := range p.Args.Members() {
		guesses[name] = docket.Guess{Value: value, Confidence: new(0.9)}
	}
	return guesses, nil
}

func noPrevious(context.Context, docket.Turn, *docket.Proposal) (map[string]affidavit.Value, error) {
	return nil, nil
}

func onlyTheAudienceDecides(_ context.Context, act docket.Act, p *docket.Principal, r *docket.Record) (bool, error) {
	addressed := docket.Query{TenantID: r.TenantID, Audience: []docket.Reviewer{{UserID: p.ActingID()}}}.Matches(r)
	return act != docket.ActOverrideClaim && (act != docket.ActDecide || addressed), nil
}

func anyoneDecides(cfg *docket.Config) {
	cfg.Authorize = func(_ context.Context, act docket.Act, _ *docket.Principal, _ *docket.Record) (bool, error) {
		return act != docket.ActOverrideClaim, nil
	}
}

type emitted struct {
	event docket.Event
	attrs []slog.Attr
}

// A rig is a gate with a clock that the test moves, on a store that the test can interrupt.
type rig struct {
	*docket.Gate
	t     *testing.T
	store *stagedStore
	now   time.Time

	mu     sync.Mutex
	events []emitted
}

func newRig(t *testing.T, options ...func(*docket.Config)) *rig {
	g := &rig{t: t, store: &stagedStore{Store: memstore.New(), t: t}, now: time.Date(2026, 9, 4, 9, 0, 0, 0, time.UTC)}
	g.rewire(options...)
	return g
}

// rewire is a restart with another config, on the same store.
func (g *rig) rewire(options ...func(*docket.Config)) {
	cfg := docket.Config{
		Store: g.store, Inference: argsAsGuesses, Previous: noPrevious, Authorize: onlyTheAudienceDecides, DraftTTL: time.Hour,
		Now: func() time.Time { return g.now },
		Events: func(_ context.Context, event docket.Event, attrs ...slog.Attr) {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.events = append(g.events, emitted{event, attrs})
		},
	}
	for _, option := range options {
		option(&cfg)
	}
	g.Gate = must(docket.New(cfg))
}

func (g *rig) pass(d time.Duration) { g.now = g.now.Add(d) }

func (g *rig) file(amount string) string {
	return must(g.File(g.t.Context(), saying("Refund ORD-17"), refund(amount))).Record.EntryID
}

func (g *rig) decide(by, id string, review docket.Review) (*docket.Record, error) {
	return g.Decide(g.t.Context(), person(by), id, review)
}

// stored returns an entry as the store has it, without settling it.
func (g *rig) stored(id string) *docket.Record {
	return must(g.store.Get(g.t.Context(), docket.Key{TenantID: tenant, EntryID: id}))
}

// A stagedStore passes each record through its stored form, and checks what it shows against the protocol's schemas.
type stagedStore struct {
	docket.Store
	t *testing.T
	// overtake runs once, after the next writer has read and before it writes.
	overtake func()
	// loseReply runs once, after the next write has landed and before it is sent again.
	loseReply func()
	// Each of these runs once, around the next use of a document.
	beforeRead, afterSwap, loseSwapReply func()
	// failing is the id of an entry that cannot be updated.
	failing string
	// bulk skips the schemas, for tests that write the same entry hundreds of times.
	bulk bool
}

var errStore = errors.New("the store is down")

func runOnce(hook *func()) bool {
	run := *hook
	if run != nil {
		*hook = nil
		run()
	}
	return run != nil
}

func (s *stagedStore) checked(r *docket.Record) *docket.Record {
	read := new(docket.Record)
	if err := read.UnmarshalBinary(must(r.MarshalBinary())); err != nil {
		s.t.Error(err)
	}
	if !s.bulk {
		testenv.Conforms(s.t, "docket-entry", read.Entry)
		testenv.Conforms(s.t, "evidence-card-request", read.Card())
		if notice := read.Notification(); notice != nil {
			testenv.Conforms(s.t, "notification", notice)
		}
	}
	return read
}

func (s *stagedStore) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	runOnce(&s.overtake)
	stored, err := s.Store.Create(ctx, s.checked(r))
	if runOnce(&s.loseReply) {
		return s.Store.Create(ctx, r)
	}
	return stored, err
}

func (s *stagedStore) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	if read.EntryID == s.failing {
		return false, errStore
	}
	runOnce(&s.overtake)
	applied, err := s.Store.Update(ctx, read, s.checked(next))
	if runOnce(&s.loseReply) {
		return s.Store.Update(ctx, read, next)
	}
	return applied, err
}

func (s *stagedStore) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	swapped, err := s.Store.SwapDocument(ctx, read, next)
	runOnce(&s.afterSwap)
	return swapped && !runOnce(&s.loseSwapReply), err
}

func (s *stagedStore) GetDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	runOnce(&s.beforeRead)
	return s.Store.GetDocument(ctx, key)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func failure[T any](_ T, err error) error { return err }

func wantRefusal(t *testing.T, err error, code docket.Code) docket.Refusal {
	t.Helper()
	refusal, ok := errors.AsType[*docket.Refusal](err)
	if !ok || refusal.Code != code {
		t.Fatalf("got %v, want %s", err, code)
	}
	return *refusal
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
