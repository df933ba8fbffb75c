package httpapi

import (
	"net/http"
	"reflect"

	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/pkg/api"
)

// A Function is the Lambda that serves a route. They are split by what they may
// do to the table, and so that long polls cannot starve decisions.
type Function string

// The functions that serve HTTP.
const (
	FunctionFile   Function = "file"
	FunctionDecide Function = "decide"
	FunctionRead   Function = "read"
)

// A Route is one operation of the API. The router, the OpenAPI document and
// the CDK construct are all built from Routes.
type Route struct {
	Method, Path string
	Function     Function
	// Name is the operation's id.
	Name, Summary string
	// Needs says who may call it.
	Needs service.Operation
	Query []Parameter
	// Creates means that the answer is 201, or 200 on a replay.
	Creates bool
	Operation
}

// Public reports whether r needs no token.
func (r Route) Public() bool { return r.Needs == service.OpPublic }

// An Operation is a handler with the types of its bodies. Request is nil if it takes none.
type Operation struct {
	Request, Response reflect.Type
	run               func(*call) (any, error)
}

// The routes beside the API proper, all served by FunctionRead.
const (
	PagePath    = "/"
	AssetsPath  = "/assets/"
	OpenAPIPath = "/openapi.json"
)

// Routes returns every operation of the API.
func Routes() []Route {
	const get, post, put = http.MethodGet, http.MethodPost, http.MethodPut
	return []Route{
		{
			Method: post, Path: "/v1/entries", Function: FunctionFile, Needs: service.OpFile, Creates: true,
			Name: "fileEntry", Summary: "File a proposal, or replay one", Operation: withBody(fileEntry),
		}, {
			Method: post, Path: "/v1/drafts", Function: FunctionFile, Needs: service.OpFile,
			Name: "draft", Summary: "Remember what was said in this turn, for a later filing", Operation: withBody(draft),
		}, {
			Method: post, Path: "/v1/entries/{id}/resubmit", Function: FunctionFile, Needs: service.OpResubmit, Creates: true,
			Name: "resubmitEntry", Summary: "File the successor of an expired entry", Operation: noBody(resubmitEntry),
		}, {
			Method: put, Path: "/v1/conversations/{id}/context", Function: FunctionFile, Needs: service.OpKeepContext, Query: []Parameter{anyConversationParameter},
			Name: "saveContext", Summary: "Replace a conversation's context", Operation: withBody(saveContext),
		}, {
			Method: post, Path: "/v1/socket-tickets", Function: FunctionFile, Needs: service.OpOpenSocket,
			Name: "issueSocketTicket", Summary: "Get a URL that opens one socket", Operation: noBody(issueSocketTicket),
		}, {
			Method: post, Path: "/v1/entries/{id}/decide", Function: FunctionDecide, Needs: service.OpDecide,
			Name: "decideEntry", Summary: "Approve, amend or reject a pending entry", Operation: withBody(decideEntry),
		}, {
			Method: post, Path: "/v1/entries/{id}/refer", Function: FunctionDecide, Needs: service.OpRefer,
			Name: "referEntry", Summary: "Hand a pending entry over to another reviewer", Operation: withBody(referEntry),
		}, {
			Method: post, Path: "/v1/entries/{id}/withdraw", Function: FunctionDecide, Needs: service.OpWithdraw,
			Name: "withdrawEntry", Summary: "Take back a pending entry", Operation: withBody(withdrawEntry),
		}, {
			Method: post, Path: "/v1/entries/{id}/revoke", Function: FunctionDecide, Needs: service.OpRevoke,
			Name: "revokeEntry", Summary: "End an approval that nobody has claimed", Operation: withBody(revokeEntry),
		}, {
			Method: post, Path: "/v1/entries/{id}/claim", Function: FunctionDecide, Needs: service.OpClaim,
			Name: "claimEntry", Summary: "Take the sole right to execute an approved entry", Operation: withBody(claimEntry),
		}, {
			Method: post, Path: "/v1/entries/{id}/report", Function: FunctionDecide, Needs: service.OpReport,
			Name: "reportEntry", Summary: "Record what became of an approved write", Operation: withBody(reportEntry),
		}, {
			Method: get, Path: "/v1/entries/{id}", Function: FunctionRead, Needs: service.OpRead, Query: []Parameter{waitParameter},
			Name: "getEntry", Summary: "Read an entry, or wait for it to leave pending", Operation: noBody(getEntry),
		}, {
			Method: get, Path: "/v1/entries/{id}/card", Function: FunctionRead, Needs: service.OpReadCard, Query: []Parameter{forParameter},
			Name: "getCard", Summary: "Read an entry's card frame", Operation: noBody(getCard),
		}, {
			Method: get, Path: "/v1/entries", Function: FunctionRead, Needs: service.OpList,
			Query: filtered(conversationParameter),
			Name:  "listEntries", Summary: "List the tenant's entries in filing order", Operation: listing(listEntries),
		}, {
			Method: get, Path: "/v1/inbox", Function: FunctionRead, Needs: service.OpInbox, Query: filtered(settledParameter, historyParameter),
			Name: "listInbox", Summary: "List what the caller may decide now", Operation: listing(listInbox),
		}, {
			Method: get, Path: "/v1/conversations/{id}/open", Function: FunctionRead, Needs: service.OpList, Query: paged(anyConversationParameter),
			Name: "listOpen", Summary: "List a conversation's pending entries, then its unexecuted ones", Operation: listing(listOpen),
		}, {
			Method: get, Path: "/v1/conversations/{id}/context", Function: FunctionRead, Needs: service.OpKeepContext, Query: []Parameter{anyConversationParameter},
			Name: "loadContext", Summary: "Read a conversation's context", Operation: noBody(loadContext),
		}, {
			Method: get, Path: "/v1/insights", Function: FunctionRead, Needs: service.OpInsights, Query: []Parameter{fromParameter, toParameter, cursorParameter},
			Name: "getInsights", Summary: "Count outcomes, holds and times to a decision, by tool and by day", Operation: noBody(getInsights),
		}, {
			Method: get, Path: "/v1/me", Function: FunctionRead, Needs: service.OpDescribeSelf,
			Name: "getMe", Summary: "Describe the caller", Operation: noBody(getMe),
		}, {
			Method: get, Path: "/v1/tools", Function: FunctionRead, Needs: service.OpListTools,
			Name: "listTools", Summary: "List the tools and their fields", Operation: noBody(listTools),
		}, {
			Method: get, Path: "/v1/sign-in", Function: FunctionRead, Needs: service.OpPublic,
			Name: "getSignIn", Summary: "Say how the reviewer's page signs in", Operation: noBody(getSignIn),
		}, {
			Method: get, Path: "/healthz", Function: FunctionRead, Needs: service.OpPublic,
			Name: "getHealth", Summary: "Answer while the process is up", Operation: noBody(getHealth),
		}, {
			Method: get, Path: "/readyz", Function: FunctionRead, Needs: service.OpPublic,
			Name: "getReadiness", Summary: "Answer 503 while the store, the sweep or the webhooks are stalled", Operation: noBody(getReadiness),
		}, {
			Method: get, Path: api.KeysPath, Function: FunctionRead, Needs: service.OpPublic,
			Name: "getKeys", Summary: "List the keys that verify receipts", Operation: noBody(getKeys),
		},
	}
}
