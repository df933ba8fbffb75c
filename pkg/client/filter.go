package client

import (
	"maps"
	"net/url"
	"strconv"
	"time"

	"github.com/docket/docket/pkg/api"
)

// A Filter chooses entries. The zero value chooses all, in the list's own order.
type Filter struct {
	Status    api.Status
	Execution api.Execution
	// Outcome and Hold are as insights count them. Claimed, with the Execution Unexecuted, chooses the writes whose outcome is unknown.
	Outcome        api.Outcome
	Hold           api.HoldKind
	Claimed        bool
	ConversationID string
	NewestFirst    bool
	// PageSize is how many entries one request asks for. The default is the service's.
	PageSize int

	// Tool is a name, which matches by prefix if it ends in *.
	Tool string
	// FiledBy is the agent, UserID the person for whom it acted, and DecidedBy anyone who decided, voted or withdrew.
	FiledBy, UserID, DecidedBy string
	// Search chooses the entries in which each of its words starts a word of a value, the heading or a reason.
	Search string
	// Field is a JSON Pointer such as /vendor or /lines/*/sku. It chooses the entries whose value there is Equals.
	Field, Equals string
	// From and To choose what was filed at or after the one, and before the other.
	From, To time.Time
	// OldestFirst turns round a list that comes newest first.
	OldestFirst bool
}

func (f Filter) query() url.Values {
	query := url.Values{
		"status":         {string(f.Status)},
		"execution":      {string(f.Execution)},
		"conversationId": {f.ConversationID},
		"outcome":        {string(f.Outcome)},
		"hold":           {string(f.Hold)},
		"tool":           {f.Tool},
		"filedBy":        {f.FiledBy},
		"userId":         {f.UserID},
		"decidedBy":      {f.DecidedBy},
		"q":              {f.Search},
		"field":          {f.Field},
		"equals":         {f.Equals},
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	for name, at := range map[string]time.Time{"from": f.From, "to": f.To} {
		if !at.IsZero() {
			query.Set(name, at.UTC().Format(time.RFC3339Nano))
		}
	}
	if f.Claimed {
		query.Set("claimed", "true")
	}
	if f.NewestFirst {
		query.Set("order", "desc")
	} else if f.OldestFirst {
		query.Set("order", "asc")
	}
	if f.PageSize != 0 {
		query.Set("limit", strconv.Itoa(f.PageSize))
	}
	return query
}

// A Shelf is one of a reviewer's own lists. All but ShelfWaiting come newest first.
type Shelf string

// The shelves.
const (
	ShelfWaiting   Shelf = ""          // what they may decide now
	ShelfSettled   Shelf = "settled"   // what was addressed to them and is settled
	ShelfAddressed Shelf = "addressed" // that, and what they have voted on
	ShelfProposed  Shelf = "proposed"  // what they proposed or handed over, pending or not
)

func (s Shelf) query(filter Filter) url.Values {
	query := filter.query()
	if s == ShelfSettled {
		query.Set("settled", "true")
	} else if s != ShelfWaiting {
		query.Set("history", string(s))
	}
	return query
}

func viewOf(view string, query url.Values) url.Values {
	query.Set("view", view)
	return query
}
