// Package docket is the gate between a write that an agent proposes and the
// executor that makes it. A Gate files a proposal as an entry, takes it through
// review, and hands what was approved to one executor. It never makes the write.
//
// The package holds the rules and none of the plumbing: storage, models,
// identity and time all come in through Config.
package docket

import (
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// DefaultTTL is how long an entry waits for a decision, unless the Config or a
// policy says otherwise.
const DefaultTTL = 10 * time.Minute

// Config is what a Gate is built from.
type Config struct {
	// Store, Inference, Previous and Authorize are required.
	Store     Store
	Inference Inference
	Previous  PreviousValues
	Authorize Authorizer

	// Interceptors resolve fields before the model is asked, in order.
	Interceptors []Interceptor
	// Policies are walked in order, and the first verdict wins. With none, a
	// reviewer confirms.
	Policies []Policy
	// Risk is required if any policy uses a threshold.
	Risk RiskScorer
	// Route, if set, has the last word on who reviews each pending entry.
	Route Router
	// CheckAmended, if set, can refuse an amended record whose values do not fit its tool.
	CheckAmended func(*Record) error
	// LateNullDrops leaves a field that late edits dropped out of the resubmission. The protocol would propose to clear it.
	LateNullDrops bool
	// Tracing, if set, gives each entry a trace. It also narrows a grade to Inferred
	// where the protocol's finder hit only pieces, negations and quotations.
	Tracing *trace.Trust
	// Uncovered lists the tools whose writes the host cannot intercept. Their
	// proposals are recorded, but can never be approved.
	Uncovered map[string]api.CoverageGap

	// TTL is the review window. Zero means DefaultTTL.
	TTL time.Duration
	// DraftTTL is how long a draft is kept. Zero turns drafts off.
	DraftTTL time.Duration
	// ExecuteWithin is how long an approval can be claimed. If it is zero, an approval gets DefaultExecuteWithin
	// as it is given, and one that was given before there was such a default has no end. If both are zero, none has.
	ExecuteWithin, DefaultExecuteWithin time.Duration
	// RememberRejections is how long a rejection keeps Standing Orders from
	// approving the same tool in the same conversation. Zero means not at all.
	RememberRejections time.Duration

	// BeforeWrite, if set, is told of each version of a record.
	BeforeWrite WriteHook
	// Events, if set, receives the protocol's telemetry.
	Events EventSink
	// Now is the clock. Nil means time.Now.
	Now func() time.Time
}

// A Gate applies the rules of review. It is safe for concurrent use, and any
// number of gates may share a Store.
type Gate struct {
	cfg          Config
	lastSequence atomic.Int64
}

// New returns a Gate, or an ErrWireupInvalid that names every part of cfg that
// is missing or invalid.
func New(cfg Config) (*Gate, error) {
	if cfg.TTL == 0 {
		cfg.TTL = DefaultTTL
	}
	if cfg.Now == nil {
		cfg.Now = time.Now
	}
	if faults := cfg.faults(); len(faults) > 0 {
		return nil, Refuse(ErrWireupInvalid, "%s", strings.Join(faults, "; "))
	}
	return &Gate{cfg: cfg}, nil
}

func (c *Config) faults() (faults []string) {
	require := func(ok bool, format string, args ...any) {
		if !ok {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	require(c.Store != nil, "Store is missing")
	require(c.Inference != nil, "Inference is missing")
	require(c.Previous != nil, "Previous is missing")
	require(c.Authorize != nil, "Authorize is missing")
	require(validWindow(c.TTL), "TTL is under a millisecond")
	require(c.DraftTTL >= 0, "DraftTTL is negative")
	require(c.ExecuteWithin >= 0 && c.DefaultExecuteWithin >= 0, "ExecuteWithin is negative")
	require(c.RememberRejections >= 0, "RememberRejections is negative")
	for i, intercept := range c.Interceptors {
		require(intercept != nil, "Interceptors[%d] is missing", i)
	}
	for tool, gap := range c.Uncovered {
		require(gap == api.NoExecute || gap == api.ProviderExecuted || gap == api.HostedMCP, "Uncovered[%q] is not a known coverage gap", tool)
	}
	for i, policy := range c.Policies {
		if require(policy != nil, "Policies[%d] is missing", i); policy == nil {
			continue
		}
		info := policy.Describe()
		require(info.ID != "" && info.Version != "", "Policies[%d] needs an id and a version", i)
		require(validWindow(info.TTL), "policy %q has a TTL under a millisecond", info.ID)
		require(!info.UsesThreshold || c.Risk != nil, "policy %q uses a threshold, but Risk, the riskScorer, is missing", info.ID)
	}
	return faults
}

// validWindow accepts zero, which leaves the choice to the next in line.
func validWindow(ttl time.Duration) bool { return ttl == 0 || ttl >= time.Millisecond }

// Now reads the gate's clock.
func (g *Gate) Now() time.Time { return g.cfg.Now() }

// nextSequence follows the clock in microseconds, but moves on when the clock
// does not, so that filings within one tick keep their order.
func (g *Gate) nextSequence(now time.Time) int64 {
	for {
		last := g.lastSequence.Load()
		if next := max(last+1, now.UnixMicro()); g.lastSequence.CompareAndSwap(last, next) {
			return next
		}
	}
}
