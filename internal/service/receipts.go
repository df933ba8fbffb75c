package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const receiptLife = 5 * time.Minute

// receiptFor signs a receipt for a claimed entry, if its tool asks for one.
func (s *Service) receiptFor(ctx context.Context, r *docket.Record) (string, error) {
	if t := s.opts.Config.Tool(r.ToolName); t == nil || !t.Receipt {
		return "", nil
	}
	if s.opts.Keys == nil {
		return "", errors.New("the tool asks for a receipt, and the host has no key")
	}
	now := s.gate.Now()
	claims, err := wire.Marshal(api.Receipt{
		Issuer: s.opts.PublicURL, Tool: r.ToolName, EntryID: r.EntryID, IssuedAt: now.Unix(), ExpiresAt: now.Add(receiptLife).Unix(),
		TenantID: r.TenantID, EntityID: r.Affidavit.EntityID, Values: r.Values(), ApprovedBy: approvers(r), Policy: r.Policy,
	})
	if err != nil {
		return "", err
	}
	signed, err := s.opts.Keys.Sign(ctx, claims)
	if err != nil {
		return "", fmt.Errorf("signing a receipt: %w", err)
	}
	return signed, nil
}

func approvers(r *docket.Record) []string {
	people := []string{}
	for _, step := range r.Entry.Steps() {
		people = append(people, step.ReviewerID)
	}
	return people
}

// PublishedKeys returns the JWK set that verifies receipts.
func (s *Service) PublishedKeys(ctx context.Context) (json.RawMessage, error) {
	if s.opts.Keys == nil {
		return json.RawMessage(`{"keys":[]}`), nil
	}
	return s.opts.Keys.Published(ctx)
}
