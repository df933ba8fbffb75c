package docket

import (
	"slices"
	"strings"
	"time"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// A Filter chooses entries of one tenant by how they read now.
type Filter struct {
	TenantID       string
	ConversationID string
	Statuses       []Status
	Execution      Execution
	Outcome        api.Outcome
	// Hold keeps the entries that a Standing Order left to a person for this cause, and Claimed those that an executor has claimed.
	Hold    api.HoldKind
	Claimed bool
	// Audience keeps the entries addressed to any of these.
	Audience []Reviewer
	// ToolName may end in *. FiledBy also matches what that principal filed and someone else resubmitted.
	ToolName, FiledBy, UserID string
	// DecidedBy matches whoever approved, rejected or withdrew, votes included.
	DecidedBy string
	// From and To bound the time of filing. To is exclusive.
	From, To time.Time
	// SlowerThan and Within keep what a person approved or rejected, by the time since its filing. Within is inclusive.
	SlowerThan, Within time.Duration
	// Search keeps the entries in which each of its words starts a word of a value, of the heading or
	// of a reason. It also finds an entry by its whole id.
	Search string
	// Field is a JSON Pointer into the values, in which * stands for any item, or else "entityId". It keeps
	// the entries whose value there is Equals. Text ignores case and accents, and numbers compare as numbers.
	Field, Equals string
	// Keep, if set, has the last word.
	Keep        func(*Record) bool
	NewestFirst bool
}

// query returns the share of f that a store answers. The rest is found by scanning, from the near end of the dates.
func (f *Filter) query(after string) Query {
	q := Query{
		TenantID: f.TenantID, ConversationID: f.ConversationID, Statuses: f.Statuses, Execution: f.Execution,
		Audience: f.Audience, Descending: f.NewestFirst, After: after,
	}
	if slices.Contains(f.Statuses, Expired) && !slices.Contains(f.Statuses, Pending) {
		q.Statuses = append(slices.Clip(f.Statuses), Pending)
	}
	if near, _ := f.ends(); after == "" {
		q.After = near
	}
	return q
}

// ends returns the positions at which a scan starts and stops, or "" for an open end.
func (f *Filter) ends() (near, far string) {
	if !f.From.IsZero() {
		near = positionAt(f.From.UnixMicro() - 1)
	}
	if !f.To.IsZero() {
		// A position can run a little ahead of the time of filing.
		far = positionAt(f.To.Add(indexLag).UnixMicro())
	}
	if f.NewestFirst {
		return far, near
	}
	return near, far
}

// passed reports whether a scan that has reached a position can stop.
func (f *Filter) passed(position string) bool {
	_, far := f.ends()
	return far != "" && (position < far) == f.NewestFirst
}

// compile returns the test that a record must pass, or says what is wrong with f.
func (f *Filter) compile() (keeps func(*Record) bool, err error) {
	tests := []func(*Record) bool{f.keeps}
	switch {
	case (f.Field == "") != (f.Equals == ""):
		return nil, Refuse(ErrInvalidRequest, "give field and equals together")
	case f.Field == trace.EntityID || pointer.Valid(f.Field):
		tests = append(tests, holding(f.Field, f.Equals))
	case f.Field != "":
		return nil, Refuse(ErrInvalidRequest, "field must be a JSON Pointer such as /vendor or /lines/*/sku, or entityId")
	}
	if strings.TrimSpace(f.Search) != "" {
		tests = append(tests, mentioning(f.Search))
	}
	return func(r *Record) bool {
		return !slices.ContainsFunc(tests, func(passes func(*Record) bool) bool { return !passes(r) })
	}, nil
}

func (f *Filter) keeps(r *Record) bool {
	filed := r.FiledAt.Time()
	return r.TenantID == f.TenantID && anyOr(f.Statuses, r.Status) &&
		!filed.Before(f.From) && (f.To.IsZero() || filed.Before(f.To)) &&
		(f.ConversationID == "" || r.ConversationID == f.ConversationID) &&
		(f.Outcome == "" || r.Outcome() == f.Outcome) &&
		(f.Hold == "" || r.Hold != nil && r.Hold.Kind == f.Hold) &&
		(!f.Claimed || r.Claim != nil) && f.keepsTimeToDecide(r) &&
		(f.ToolName == "" || glob.Match(f.ToolName, r.ToolName)) &&
		(f.FiledBy == "" || slices.Contains(r.Filers(), f.FiledBy)) &&
		(f.UserID == "" || r.UserID == f.UserID) &&
		(f.DecidedBy == "" || r.Decision != nil && r.Decision.By == f.DecidedBy || r.DecisionOf(f.DecidedBy) != nil) &&
		(f.Keep == nil || f.Keep(r))
}

func (f *Filter) keepsTimeToDecide(r *Record) bool {
	took, decided := r.TimeToDecide()
	return f.SlowerThan == 0 && f.Within == 0 || decided && (f.SlowerThan == 0 || took > f.SlowerThan) && (f.Within == 0 || took <= f.Within)
}

// TimeToDecide returns how long the entry waited, if a person approved or rejected it.
func (r *Record) TimeToDecide() (took time.Duration, decided bool) {
	if r.Decision == nil || r.Decision.Kind == Withdraw {
		return 0, false
	}
	return r.Decision.At.Time().Sub(r.FiledAt.Time()), true
}
