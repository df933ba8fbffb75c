package docket

import (
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"strings"

	"github.com/google/uuid"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// replayOr answers with the stored entry if there is one. So a replay stays a
// replay when a first filing would now be refused, and never spends again.
func (g *Gate) replayOr(ctx context.Context, r *Record, otherwise func() (Filing, error)) (Filing, error) {
	stored, err := g.load(ctx, r.Key())
	if errors.Is(err, ErrEntryNotFound) {
		return otherwise()
	}
	if err != nil {
		return Filing{}, err
	}
	return g.replay(ctx, r, stored)
}

func (g *Gate) replay(ctx context.Context, asked, stored *Record) (Filing, error) {
	stored, err := g.settle(ctx, stored)
	if err != nil {
		return Filing{}, err
	}
	if stored.Observed == nil {
		g.emitFiled(ctx, stored, false)
	}
	return Filing{Record: stored, Replayed: true, Differs: !sameRequest(asked, stored)}, nil
}

// sameRequest compares what was asked for, and not how it was graded or ruled.
// A provider may use one call id in two turns, which only the message's id tells apart.
func sameRequest(a, b *Record) bool {
	return sameCall(a, b) && a.ConversationID == b.ConversationID &&
		a.UserID == b.UserID && a.Delegate == b.Delegate && a.Metadata.Equal(b.Metadata) &&
		(a.MessageID == b.MessageID || a.MessageID == "" || b.MessageID == "") && a.revisedID() == b.revisedID()
}

func sameCall(a, b *Record) bool {
	return a.ToolName == b.ToolName && a.Affidavit.EntityType == b.Affidavit.EntityType &&
		orEmpty(a.Affidavit.EntityID) == orEmpty(b.Affidavit.EntityID) && sameArguments(a, b)
}

func sameArguments(a, b *Record) bool {
	if sameValues(a.Affidavit.Values(), b.Affidavit.Values()) {
		return a.Erased || b.Erased || sameValues(a.Secrets, b.Secrets)
	}
	// One filing may have hidden a value that the other left in the open.
	realA, errA := pointer.Set(affidavit.Object(a.Affidavit.Values()), a.Secrets)
	realB, errB := pointer.Set(affidavit.Object(b.Affidavit.Values()), b.Secrets)
	return errA == nil && errB == nil && realA.Equal(realB)
}

func sameValues(a, b map[string]affidavit.Value) bool {
	return maps.EqualFunc(a, b, affidavit.Value.Equal)
}

func (r *Record) revisedID() string {
	if r.Revises == nil {
		return ""
	}
	return r.Revises.EntryID
}

// normalID returns id in lower case, or false if it is not a hyphenated UUID.
func normalID(id string) (string, bool) {
	const hyphenatedLength = 36
	return strings.ToLower(id), len(id) == hyphenatedLength && uuid.Validate(id) == nil
}

// entryID gives an observed call an id of its own, so that the same call is no replay when it is later gated.
func entryID(turn Turn, p *Proposal) (string, error) {
	id, err := gatedID(turn, p)
	if p.Observe {
		id = digestID(turn, map[string]affidavit.Value{"observed": affidavit.Text(id)})
	}
	return id, err
}

// adoptEarlierID gives r the id of a stored entry for the same call, in which the arguments that repeat a secret were not hidden.
// The last release hid fewer of them, and so does a filing with fewer messages. An id is derived from the arguments
// as they are shown, so a retry would otherwise file the write a second time.
func (g *Gate) adoptEarlierID(ctx context.Context, turn Turn, p Proposal, r *Record) (err error) {
	repeats := map[string]affidavit.Value{}
	for _, at := range r.hiddenRepeats() {
		if _, isArgument := pointer.Get(p.Args, at); isArgument {
			repeats[at] = r.Secrets[at]
		}
	}
	if len(repeats) == 0 {
		return nil
	}
	if p.Args, err = pointer.Set(p.Args, repeats); err != nil {
		return err
	}
	id, err := entryID(turn, &p)
	if err != nil || id == r.EntryID {
		return err
	}
	stored, err := g.load(ctx, Key{r.TenantID, id})
	if errors.Is(err, ErrEntryNotFound) {
		return nil
	}
	// An entry whose secrets are erased cannot be compared, and its write may have been made.
	if err == nil && (stored.Erased || sameArguments(r, stored)) {
		r.EntryID = id
	}
	return err
}

func gatedID(turn Turn, p *Proposal) (string, error) {
	switch {
	case p.EntryID != "" && p.IdempotencyKey != "":
		return "", Refuse(ErrInvalidRequest, "give entryId or idempotencyKey, not both")
	case p.EntryID != "":
		id, ok := normalID(p.EntryID)
		if !ok {
			return "", Refuse(ErrInvalidRequest, "entryId is not a UUID; for any other text use idempotencyKey")
		}
		return id, nil
	case p.IdempotencyKey != "":
		return digestID(turn, map[string]affidavit.Value{"idempotencyKey": affidavit.Text(p.IdempotencyKey)}), nil
	default:
		material, err := idMaterial(p)
		if err != nil {
			return "", err
		}
		if p.Revises != "" {
			// Otherwise the same call, made again with a better reason, would only replay its rejection.
			material["revises"] = affidavit.Text(strings.ToLower(p.Revises))
		}
		return digestID(turn, material), nil
	}
}

func successorID(old *Record) (string, error) {
	material, err := idMaterial(&Proposal{ToolName: old.ToolName, EntityType: old.Affidavit.EntityType, EntityID: orEmpty(old.Affidavit.EntityID), Fields: old.Fields})
	if err != nil {
		return "", err
	}
	material["supersedes"] = affidavit.Text(old.EntryID)
	return digestID(Turn{Caller: Caller{TenantID: old.TenantID}, ConversationID: old.ConversationID}, material), nil
}

// idMaterial is what the protocol derives an id from. It leaves out the
// affidavit, which a retry could infer differently.
func idMaterial(p *Proposal) (map[string]affidavit.Value, error) {
	operation := struct {
		Kind       affidavit.OperationType `json:"kind"`
		EntityType string                  `json:"entityType"`
		EntityID   *string                 `json:"entityId"`
		Fields     []string                `json:"fields"`
	}{affidavit.Create, p.EntityType, nil, make([]string, len(p.Fields))}
	if p.EntityID != "" {
		operation.Kind, operation.EntityID = affidavit.Update, &p.EntityID
	}
	for i, spec := range p.Fields {
		operation.Fields[i] = spec.Name
	}
	encoded, err := affidavit.ValueOf(operation)
	return map[string]affidavit.Value{"toolName": affidavit.Text(p.ToolName), "operation": encoded, "args": p.Args}, err
}

// digestID scopes material to the conversation and lays its digest out as a version 8 UUID.
func digestID(turn Turn, material map[string]affidavit.Value) string {
	material["tenantId"] = affidavit.Text(turn.TenantID)
	material["conversationId"] = affidavit.Text(turn.ConversationID)
	digest := sha256.Sum256(affidavit.Object(material).Canonical())
	digest[6] = digest[6]&0x0f | 0x80
	digest[8] = digest[8]&0x3f | 0x80
	return uuid.UUID(digest[:16]).String()
}
