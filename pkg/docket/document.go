package docket

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/docket/docket/pkg/affidavit"
)

// A DocumentKey identifies a small document. The empty tenant holds the host's
// own documents, which belong to no tenant.
type DocumentKey struct {
	TenantID, Folder, Name string
}

// A Document is working state beside the records, such as a context, a draft or a ticket.
type Document struct {
	DocumentKey
	Body []byte
	// ExpiresAt is kept to the millisecond. Zero means never.
	ExpiresAt time.Time
}

// LiveAt reports whether d exists and has not expired. Stores drop documents
// late, so every reader checks.
func (d *Document) LiveAt(now time.Time) bool {
	return d != nil && (d.ExpiresAt.IsZero() || now.Before(d.ExpiresAt))
}

// Documents streams every document in a tenant's folder, expired or not.
func Documents(ctx context.Context, store Store, tenantID, folder string) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for after := (DocumentKey{TenantID: tenantID, Folder: folder}); ; {
			page, err := store.ListDocuments(ctx, after, MaxPageSize)
			if err != nil {
				yield(Document{}, fmt.Errorf("listing documents: %w", err))
				return
			}
			for _, d := range page {
				if after = d.DocumentKey; !yield(d, nil) {
					return
				}
			}
			if len(page) < MaxPageSize {
				return
			}
		}
	}
}

// toolKey names a document about one tool in one conversation.
func toolKey(folder, tenantID, conversationID, toolName string) DocumentKey {
	// The length keeps a conversation's id from running into the tool's name.
	return DocumentKey{tenantID, folder, fmt.Sprintf("%d:%s%s", len(toolName), toolName, conversationID)}
}

const maxSwaps = 24

var errContended = errors.New("other writers kept changing it")

// UpdateDocument replaces a document with what update makes of it. update gets
// nil if there is no document, returns nil to leave it alone, and runs again
// whenever another writer came first or a reply was lost.
func UpdateDocument(ctx context.Context, store Store, key DocumentKey, update func(stored *Document) (*Document, error)) error {
	endTurn, err := awaitTurn(ctx, key)
	if err != nil {
		return err
	}
	defer endTurn()
	for attempt := range maxSwaps {
		if done, err := tryUpdate(ctx, store, key, update); done || err != nil {
			return err
		}
		select {
		case <-time.After(rand.N(time.Millisecond << min(attempt, 7))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fmt.Errorf("updating a document: %w", errContended)
}

func tryUpdate(ctx context.Context, store Store, key DocumentKey, update func(*Document) (*Document, error)) (done bool, err error) {
	stored, err := store.GetDocument(ctx, key)
	if err != nil {
		return false, err
	}
	next, err := update(stored)
	if next == nil || err != nil {
		return true, err
	}
	return store.SwapDocument(ctx, stored, *next)
}

// turns makes one process's writers of a document wait for each other, which is
// cheaper than letting all but one of them lose in the store.
var turns = struct {
	sync.Mutex
	taken map[DocumentKey]chan struct{}
}{taken: map[DocumentKey]chan struct{}{}}

func awaitTurn(ctx context.Context, key DocumentKey) (end func(), err error) {
	mine := make(chan struct{})
	turns.Lock()
	ahead := turns.taken[key]
	turns.taken[key] = mine
	turns.Unlock()
	end = func() {
		turns.Lock()
		defer turns.Unlock()
		if close(mine); turns.taken[key] == mine {
			delete(turns.taken, key)
		}
	}
	if ahead == nil {
		return end, nil
	}
	select {
	case <-ahead:
		return end, nil
	case <-ctx.Done():
		end() // The next in line may now overlap the one ahead, which the store's guard makes safe.
		return nil, ctx.Err()
	}
}

// A folder's name carries the format version of its documents.
const contextFolder = "context.1"

// SaveContext replaces the JSON object that an agent keeps with a conversation.
func (g *Gate) SaveContext(ctx context.Context, tenantID, conversationID string, object affidavit.Value) error {
	if tenantID == "" || conversationID == "" {
		return Refuse(ErrInvalidRequest, "a context needs a tenant and a conversation")
	}
	if object.Type() != affidavit.TypeObject {
		return Refuse(ErrInvalidRequest, "a context must be a JSON object")
	}
	key := DocumentKey{tenantID, contextFolder, conversationID}
	if err := g.cfg.Store.PutDocument(ctx, Document{DocumentKey: key, Body: []byte(object.String())}); err != nil {
		return fmt.Errorf("saving context: %w", err)
	}
	return nil
}

// LoadContext returns what SaveContext last saved, or null.
func (g *Gate) LoadContext(ctx context.Context, tenantID, conversationID string) (affidavit.Value, error) {
	d, err := g.cfg.Store.GetDocument(ctx, DocumentKey{tenantID, contextFolder, conversationID})
	if err != nil {
		return affidavit.Value{}, fmt.Errorf("loading context: %w", err)
	}
	if d == nil {
		return affidavit.Value{}, nil
	}
	return affidavit.ParseValue(d.Body)
}
