package docket

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// Draft grades a turn as File would, and remembers the values that the person
// said. A gate that traces keeps their words too. It files nothing.
func (g *Gate) Draft(ctx context.Context, turn Turn, p *Proposal) (*Draft, error) {
	if g.cfg.DraftTTL == 0 {
		return nil, Refuse(ErrWireupInvalid, "drafts are off, because DraftTTL is not set")
	}
	if p.Prepared != nil {
		return nil, Refuse(ErrInvalidRequest, "a draft takes no prepared fields: only the person's words fill it")
	}
	withDraft := *p
	withDraft.UseDraft = true
	s, err := g.grade(ctx, turn, &withDraft)
	if err != nil {
		return nil, err
	}
	// Without an id from the host, the turn is named by its own words.
	words := trace.Text(trace.RoleUser, s.words)
	words.ID = cmp.Or(turn.MessageID, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(s.words))))
	words.UserID = p.UserID

	return g.updateDraft(ctx, turn, p.ToolName, s.at, func(d *storedDraft) {
		for _, field := range s.fields {
			d.remember(field, words.ID)
		}
		if g.cfg.Tracing != nil && s.words != "" {
			d.hear(words)
		}
	})
}

// remember holds field if this turn's words are its provenance.
func (d *storedDraft) remember(field affidavit.Field, messageID string) {
	tag := field.Provenance.Current
	if tag.Source != affidavit.Conversation {
		return
	}
	ref, _ := tag.Binding.Decode()
	span, ok := ref.(affidavit.Span)
	if !ok || span.MessageID != "" {
		return
	}
	span.MessageID = messageID
	tag.Binding = affidavit.Bind(span)
	held := api.DraftField{Name: field.Name, Value: field.Value, Tag: tag}
	if i := slices.IndexFunc(d.Fields, func(f api.DraftField) bool { return f.Name == field.Name }); i >= 0 {
		d.Fields[i] = held
	} else {
		d.Fields = append(d.Fields, held)
	}
}

// bindingFor returns where the person said value for that field, or nil.
func (d *storedDraft) bindingFor(name string, value affidavit.Value) *affidavit.Binding {
	if d == nil {
		return nil
	}
	for _, field := range d.Fields {
		if field.Name == name && affidavit.SameWords(field.Value, value) {
			return field.Tag.Binding
		}
	}
	return nil
}

const draftFolder = "draft.1"

// A storedDraft is the protocol's draft with the words behind it, and who spoke them.
type storedDraft struct {
	Draft
	Words []trace.Message `json:"words,omitzero"`
	// Truncated means that the oldest words were dropped to make room.
	Truncated bool `json:"truncated,omitzero"`
}

// hear adds a turn's words once, however often it is drafted.
func (d *storedDraft) hear(words trace.Message) {
	d.Words = append(slices.DeleteFunc(d.Words, func(m trace.Message) bool {
		return m.ID == words.ID && m.UserID == words.UserID && bytes.Equal(m.Content, words.Content)
	}), words)
}

func draftKey(turn Turn, toolName string) DocumentKey {
	return toolKey(draftFolder, turn.TenantID, turn.ConversationID, toolName)
}

func (g *Gate) loadDraft(ctx context.Context, turn Turn, toolName string) (*storedDraft, error) {
	if g.cfg.DraftTTL == 0 {
		return nil, nil
	}
	d, err := g.cfg.Store.GetDocument(ctx, draftKey(turn, toolName))
	if err != nil {
		return nil, fmt.Errorf("loading draft: %w", err)
	}
	return decodeDraft(d, g.Now())
}

func decodeDraft(d *Document, now time.Time) (*storedDraft, error) {
	if !d.LiveAt(now) {
		return nil, nil
	}
	var draft storedDraft
	if err := wire.Unmarshal(d.Body, &draft); err != nil {
		return nil, fmt.Errorf("decoding draft: %w", err)
	}
	return &draft, nil
}

// updateDraft adds to the latest draft. One that holds nothing is returned but not stored.
func (g *Gate) updateDraft(ctx context.Context, turn Turn, toolName string, at affidavit.Instant, add func(*storedDraft)) (*Draft, error) {
	var draft *storedDraft
	key := draftKey(turn, toolName)
	err := UpdateDocument(ctx, g.cfg.Store, key, func(stored *Document) (_ *Document, err error) {
		if draft, err = decodeDraft(stored, at.Time()); err != nil {
			return nil, err
		}
		draft = cmp.Or(draft, &storedDraft{Draft: Draft{ProtocolVersion: affidavit.ProtocolVersion, TenantID: turn.TenantID, ConversationID: turn.ConversationID, ToolName: toolName, Fields: []api.DraftField{}, UpdatedAt: at}})
		draft.UpdatedAt = at
		if add(draft); len(draft.Fields)+len(draft.Words) == 0 {
			return nil, nil
		}
		body, err := draft.encode()
		return &Document{key, body, at.Time().Add(g.cfg.DraftTTL)}, err
	})
	if err != nil {
		return nil, fmt.Errorf("saving draft: %w", err)
	}
	return &draft.Draft, nil
}

// encode drops the older half of the words for as long as the draft is too large.
func (d *storedDraft) encode() ([]byte, error) {
	for {
		body, err := wire.Marshal(d)
		if err != nil || len(body) <= maxFiledBytes {
			return body, err
		}
		if len(d.Words) == 0 {
			return nil, Refuse(ErrTooLarge, "the draft would take %d bytes; the limit is %d", len(body), maxFiledBytes)
		}
		d.Words, d.Truncated = d.Words[(len(d.Words)+1)/2:], true
	}
}

func (g *Gate) consumeDraft(ctx context.Context, turn Turn, toolName string) error {
	if _, err := g.cfg.Store.TakeDocument(ctx, draftKey(turn, toolName)); err != nil {
		return fmt.Errorf("consuming draft: %w", err)
	}
	return nil
}
