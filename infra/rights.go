package infra

import host "github.com/docket/docket/internal/host/lambdahost"

// A function is one Lambda and all that it is given, besides its event source.
type function struct {
	name string
	env  []string
	// These are DynamoDB actions: on any item, on any item but an entry, and on the
	// pointers that put an entry with several reviewers in each one's inbox.
	entries, documents, pointers []string
	queriesIndexes               bool
	// connections are methods of the @connections API.
	connections []string
}

const (
	get, getMany, query = "GetItem", "BatchGetItem", "Query"
	put, update, remove = "PutItem", "UpdateItem", "DeleteItem"
)

// functions gives no role the right to delete an entry or to scan. Whatever settles
// or escalates an entry puts its pointers, and only a hand-over removes one.
func (b *builder) functions() []function {
	notify := function{
		name: "notify", env: []string{host.EnvConnectionsURL, host.EnvPublicURL},
		documents: []string{get, query, remove}, connections: []string{"POST", "DELETE"},
	}
	var senders []function
	if b.needs.Webhooks != "" {
		// A webhook's body waits in a document, so that it goes when its tenant is purged.
		notify.entries, notify.documents = []string{get}, []string{query, put, remove}
		senders = []function{{name: "webhook", documents: []string{get, put, remove}}}
	}
	if b.needs.Slack {
		// To draw a card, webhook reads the entry and lists its conversation, which expires whatever is overdue.
		env, poster := []string{host.EnvConfig, host.EnvPublicURL}, &senders[0]
		poster.env, poster.entries, poster.pointers, poster.queriesIndexes = env, []string{get, getMany, update}, []string{put}, true
		// A click is a decision, so slack has the rights of decide, less the one to hand over.
		senders = append(senders, function{name: "slack", env: env, entries: []string{get, update}, documents: []string{put}, pointers: []string{put}})
	}
	return append([]function{
		{
			// Its documents are drafts, contexts, tickets, budgets and agents' rates.
			name: "file", env: []string{host.EnvConfig, host.EnvAuth, host.EnvPublicURL, host.EnvSocketURL},
			entries: []string{get, put, update}, documents: []string{remove},
		}, {
			// It remembers a rejection in a document.
			name: "decide", env: []string{host.EnvConfig, host.EnvAuth, host.EnvPublicURL},
			entries: []string{get, update}, documents: []string{put}, pointers: []string{put, remove},
		}, {
			// Reading an overdue entry expires it, which is an update.
			name: "read", env: []string{host.EnvConfig, host.EnvAuth, host.EnvPublicURL, host.EnvSocketURL},
			entries: []string{get, getMany, update}, pointers: []string{put}, queriesIndexes: true,
		}, {
			name: "socket", env: []string{host.EnvConfig, host.EnvConnectionsURL}, connections: []string{"POST", "DELETE"},
			entries: []string{get, getMany, update}, documents: []string{put, remove}, pointers: []string{put}, queriesIndexes: true,
		},
		notify,
		{name: "sweep", entries: []string{get, update}, pointers: []string{put}, queriesIndexes: true},
	}, senders...)
}
