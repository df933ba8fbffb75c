package httpapi

import (
	"encoding/json"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func fileEntry(c *call, req *api.FileRequest) (*api.Filing, error) {
	return c.Service.File(c.ctx, c.who, req)
}

func draft(c *call, req *api.FileRequest) (*docket.Draft, error) {
	return c.Service.Draft(c.ctx, c.who, req)
}

func resubmitEntry(c *call) (*api.Filing, error) {
	return c.Service.Resubmit(c.ctx, c.who, c.id())
}

func decideEntry(c *call, req *api.DecideRequest) (*api.Record, error) {
	return c.Service.Decide(c.ctx, c.who, c.id(), req)
}

func referEntry(c *call, req *api.ReferRequest) (*api.Record, error) {
	return c.Service.Refer(c.ctx, c.who, c.id(), req)
}

func withdrawEntry(c *call, req *api.WithdrawRequest) (*api.Record, error) {
	return c.Service.Withdraw(c.ctx, c.who, c.id(), req)
}

func revokeEntry(c *call, req *api.RevokeRequest) (*api.Record, error) {
	return c.Service.Revoke(c.ctx, c.who, c.id(), req)
}

func claimEntry(c *call, req *api.ClaimRequest) (*api.Record, error) {
	return c.Service.Claim(c.ctx, c.who, c.id(), req)
}

func reportEntry(c *call, req *api.ReportRequest) (*api.Record, error) {
	return c.Service.Report(c.ctx, c.who, c.id(), req)
}

func getEntry(c *call) (*api.Record, error) {
	var wait time.Duration
	if text := c.param(waitParameter); text != "" {
		var err error
		if wait, err = time.ParseDuration(text); err != nil || wait < 0 {
			return nil, docket.Refuse(docket.ErrInvalidRequest, "wait must be a duration, such as 25s")
		}
	}
	return c.Service.Get(c.ctx, c.who, c.id(), wait)
}

func getCard(c *call) (*api.CardFrame, error) {
	return c.Service.Card(c.ctx, c.who, c.id(), c.param(forParameter))
}

func saveContext(c *call, object *affidavit.Value) (*affidavit.Value, error) {
	return object, c.Service.SaveContext(c.ctx, c.who, c.conversationID(), *object)
}

func loadContext(c *call) (*affidavit.Value, error) {
	return c.Service.LoadContext(c.ctx, c.who, c.conversationID())
}

func issueSocketTicket(c *call) (*api.SocketTicket, error) {
	return c.Service.IssueTicket(c.ctx, c.who)
}

func getMe(c *call) (*api.Me, error) { return new(c.Service.Me(c.who)), nil }

func listTools(c *call) (*api.Tools, error) { return c.Service.Tools(c.who) }

func getSignIn(c *call) (*api.SignIn, error) {
	return &api.SignIn{Providers: append([]api.Provider{}, c.SignIn.Providers...)}, nil
}

// Health is the answer to GET /healthz and GET /readyz.
type Health struct {
	Status string `json:"status"`
}

func getHealth(*call) (*Health, error) { return &Health{Status: "ok"}, nil }

func getReadiness(c *call) (*Health, error) { return &Health{Status: "ok"}, c.Service.Ready(c.ctx) }

func getKeys(c *call) (*json.RawMessage, error) {
	keys, err := c.Service.PublishedKeys(c.ctx)
	return &keys, err
}
