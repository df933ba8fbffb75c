package docket

import (
	"context"
	"fmt"

	"github.com/docket/docket/pkg/affidavit"
)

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
