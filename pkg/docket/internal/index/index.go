// Package index holds what the durable stores share about their indexes: the
// values that a record is filed under, and how ranges of them make one page.
// These values are stored, so they never change.
package index

import (
	"slices"

	"github.com/docket/docket/pkg/docket"
)

// A State is a record's status, with approved split by execution.
type State string

// The states in which a record still needs someone to act.
const (
	Pending    = State(docket.Pending)
	Unexecuted = State(docket.Unexecuted)
)

// lifecycle lists every state so that a record only ever moves to a later one.
// Ranges read in this order cannot miss a record that moves meanwhile.
var lifecycle = [...]docket.Entry{
	{Status: docket.Pending},
	{Status: docket.Approved, Execution: new(docket.Unexecuted)},
	{Status: docket.Approved, Execution: new(docket.Executed)},
	{Status: docket.Approved, Execution: new(docket.Failed)},
	{Status: docket.Rejected},
	{Status: docket.Expired},
	{Status: docket.Withdrawn},
}

// StateCount is how many states there are.
const StateCount = len(lifecycle)

// StateOf returns the state of e.
func StateOf(e *docket.Entry) State {
	if e.Execution != nil {
		return State(*e.Execution)
	}
	return State(e.Status)
}

// Open reports whether s is Pending or Unexecuted.
func (s State) Open() bool { return s == Pending || s == Unexecuted }

// States returns the states that q can match, in the order of a record's life.
func States(q docket.Query) (states []State) {
	filter := docket.Query{Statuses: q.Statuses, Execution: q.Execution}
	for _, e := range lifecycle {
		if filter.Matches(&docket.Record{Entry: e}) {
			states = append(states, StateOf(&e))
		}
	}
	return states
}

// An Inbox is the records addressed to one reviewer, either pending or settled.
type Inbox struct {
	// Reviewer is empty for the inbox that a tenant's records with several
	// reviewers share, which keeps every record to one index entry.
	Reviewer docket.Reviewer
	shelf    shelf
}

// A shelf tells the two inboxes of a reviewer apart.
type shelf string

const (
	waiting shelf = "pending"
	settled shelf = "settled"
)

func (i Inbox) String() string {
	if i.Reviewer == (docket.Reviewer{}) {
		return string(i.shelf) + " several"
	}
	return string(i.shelf) + " " + i.Reviewer.String()
}

// InboxOf returns the inbox that holds r, if r is addressed to anyone.
func InboxOf(r *docket.Record) (inbox Inbox, ok bool) {
	audience := r.Audience()
	if len(audience) == 1 {
		inbox.Reviewer = audience[0]
	}
	inbox.shelf = shelfOf(StateOf(&r.Entry))
	return inbox, len(audience) > 0
}

// Inboxes returns the inboxes that can hold a match of q, the pending ones first.
func Inboxes(q docket.Query) (inboxes []Inbox) {
	var shelves []shelf
	for _, state := range States(q) {
		shelves = append(shelves, shelfOf(state))
	}
	for _, on := range slices.Compact(shelves) {
		inboxes = append(inboxes, Inbox{shelf: on})
		for _, reviewer := range q.Audience {
			inboxes = append(inboxes, Inbox{reviewer, on})
		}
	}
	return inboxes
}

func shelfOf(s State) shelf {
	if s == Pending {
		return waiting
	}
	return settled
}
