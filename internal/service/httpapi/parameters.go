package httpapi

import (
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A Parameter is part of a route's query.
type Parameter struct {
	Name, Description string
	// Type is string, integer or boolean.
	Type string
	Enum []string
}

var (
	waitParameter = Parameter{Name: "wait", Type: "string",
		Description: "How long to wait for the entry to leave pending, such as 25s, which is also the most."}
	statusParameter = Parameter{Name: "status", Type: "string", Description: "Only entries that read as this.",
		Enum: names(docket.Pending, docket.Approved, docket.Rejected, docket.Expired, docket.Withdrawn)}
	executionParameter = Parameter{Name: "execution", Type: "string", Description: "Only approved entries with this outcome.",
		Enum: names(docket.Unexecuted, docket.Executed, docket.Failed)}
	conversationParameter    = Parameter{Name: "conversationId", Type: "string", Description: "Only this conversation's entries."}
	anyConversationParameter = Parameter{Name: "conversationId", Type: "string",
		Description: "The conversation's id, with - in the path. On AWS, an id that has / or ? works only in this way."}
	orderParameter   = Parameter{Name: "order", Type: "string", Description: "Oldest first, or newest.", Enum: []string{"asc", "desc"}}
	settledParameter = Parameter{Name: "settled", Type: "boolean", Enum: []string{"true", "false"},
		Description: "List what was addressed to the caller and is settled, newest first."}
	viewParameter = Parameter{Name: "view", Type: "string", Enum: names("records", service.ViewCards, service.ViewVersions),
		Description: "With cards, each item is a card frame; with versions, only its docketId and version."}
	historyParameter = Parameter{Name: "history", Type: "string", Enum: names(service.ShelfAddressed, service.ShelfProposed),
		Description: "List, newest first, what is addressed to the caller and does not wait for them, or what they proposed or handed over."}
	toolParameter      = Parameter{Name: "tool", Type: "string", Description: "Only this tool's entries. A name that ends in * matches by prefix."}
	filedByParameter   = Parameter{Name: "filedBy", Type: "string", Description: "Only what this agent filed, whoever resubmitted it."}
	userParameter      = Parameter{Name: "userId", Type: "string", Description: "Only what was proposed for this person."}
	decidedByParameter = Parameter{Name: "decidedBy", Type: "string", Description: "Only what this person decided, voted on or withdrew."}
	searchParameter    = Parameter{Name: "q", Type: "string", Description: "Only entries in which each of these words starts a word of a value, the heading or a reason, or the entry with this whole id."}
	fieldParameter     = Parameter{Name: "field", Type: "string", Description: "With equals: a JSON Pointer into the values, such as /vendor or /lines/*/sku, or entityId."}
	equalsParameter    = Parameter{Name: "equals", Type: "string", Description: "Only entries whose field has this value. Text ignores case and accents, and numbers compare as numbers."}
	fromParameter      = Parameter{Name: "from", Type: "string", Description: "Only entries filed at or after this RFC 3339 time, or on or after this day in UTC."}
	toParameter        = Parameter{Name: "to", Type: "string", Description: "Only entries filed before this RFC 3339 time, or on or before this day in UTC."}
	outcomeParameter   = Parameter{Name: "outcome", Type: "string", Description: "Only entries with this outcome, as insights count them.",
		Enum: names(api.OutcomePending, api.OutcomeUnseen, api.OutcomeApproved, api.OutcomeAmended,
			api.OutcomeRejected, api.OutcomeExpired, api.OutcomeWithdrawn, api.OutcomeObserved)}
	holdParameter = Parameter{Name: "hold", Type: "string", Description: "Only entries that a Standing Order left to a person for this cause.",
		Enum: names(api.HoldKinds()...)}
	claimedParameter = Parameter{Name: "claimed", Type: "boolean", Enum: []string{"true"},
		Description: "Only claimed entries. With execution=unexecuted, these are the writes whose outcome is unknown."}
	tookParameter = Parameter{Name: "took", Type: "string",
		Description: "Only what a person decided in more than so many seconds and at most so many, as 15-60. The second number may be left out."}
	forParameter    = Parameter{Name: "for", Type: "string", Description: "For a relay: the person whose card this is to read."}
	limitParameter  = Parameter{Name: "limit", Type: "integer", Description: "The most items on the page: 50 unless given, and never more than 200."}
	cursorParameter = Parameter{Name: "cursor", Type: "string", Description: "The nextCursor of the page before."}
)

func paged(own ...Parameter) []Parameter { return append(own, limitParameter, cursorParameter) }

func filtered(own ...Parameter) []Parameter {
	return paged(append(own, statusParameter, executionParameter, outcomeParameter, holdParameter, claimedParameter, tookParameter,
		toolParameter, filedByParameter, userParameter, decidedByParameter,
		searchParameter, fieldParameter, equalsParameter, fromParameter, toParameter, orderParameter, viewParameter)...)
}

func names[Name ~string](values ...Name) (all []string) {
	for _, value := range values {
		all = append(all, string(value))
	}
	return all
}
