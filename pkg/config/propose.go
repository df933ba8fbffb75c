package config

import (
	"cmp"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// Propose checks a request against its tool, and returns what the gate files.
func (c *Config) Propose(caller docket.Caller, req *api.FileRequest) (docket.Turn, *docket.Proposal, error) {
	propose := tool.Propose
	if req.Observe {
		propose = tool.Observe
	}
	p, err := propose(c.Tools, req.Tool, req.Call)
	if err != nil {
		return docket.Turn{}, nil, err
	}
	p.EntryID, p.IdempotencyKey, p.Revises, p.Repeats = req.EntryID, req.IdempotencyKey, req.Revises, req.Repeats
	p.UserID, p.ReviewerUserID, p.Metadata = req.UserID, req.ReviewerUserID, req.Metadata
	if t := c.Tool(req.Tool); t != nil && !t.Receipt {
		// A receipt is signed by the route that takes claims.
		p.ClaimToken = req.ClaimToken
	}
	return docket.Turn{
		Caller:         caller,
		ConversationID: req.ConversationID,
		Channel:        cmp.Or(req.Channel, "api"),
		Utterance:      req.Utterance,
		MessageID:      req.MessageID,
	}, p, nil
}
