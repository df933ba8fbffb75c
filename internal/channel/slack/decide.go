package slack

import (
	"context"
	"slices"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// relayName is the relay in a record, so that its story reads "ana approved it, through Slack".
const relayName = "Slack"

// A click is a press of a button, on the message that Channel and Timestamp name.
type click struct {
	EntryID   string              `json:"entryId"`
	Decision  docket.DecisionKind `json:"decision"`
	Channel   string              `json:"channel"`
	Timestamp string              `json:"ts"`
}

// decide relays a member's decision to the service, which judges it as it would on the page.
// If the decision needs a reason and has none, decide records nothing and says so.
func (a *App) decide(ctx context.Context, member slackgo.User, c click, reason string) (needsReason bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, decideTimeout)
	defer cancel()
	person, err := a.personOf(member)
	if err != nil {
		return false, err
	}
	relay := &auth.Identity{TenantID: person.Tenant, UserID: relayName, Roles: []api.Role{api.RoleRelay}}
	r, err := a.Service.Decidable(ctx, relay, c.EntryID, person.ID)
	if err != nil {
		return false, err
	}
	// The entry is asked again, since the button may be on a message that is out of date.
	if !decidedInSlack(r) {
		return false, docket.Refuse(api.ErrForbidden, "this entry's policy does not let people decide in Slack")
	}
	if why := draw(r, nil).whyNotApprove(); why != "" && c.Decision == docket.Approve {
		return false, docket.Refuse(api.ErrForbidden, "%s", why)
	}
	if reason == "" && (c.Decision == docket.Reject || r.RequireReason) {
		return true, nil
	}
	_, err = a.Service.Decide(ctx, relay, c.EntryID, &api.DecideRequest{Decision: c.Decision, Reason: reason, Relay: &docket.Relay{
		MemberID: person.ID, ChannelIdentity: "slack:" + member.TeamID + ":" + member.ID, MessageID: c.Channel + ":" + c.Timestamp,
	}})
	return false, err
}

// personOf compares the member's own workspace, because people of other companies can click in a shared channel.
func (a *App) personOf(member slackgo.User) (*config.Person, error) {
	if member.TeamID != a.Config.Slack.Team {
		return nil, docket.Refuse(api.ErrForbidden, "your Slack account belongs to another workspace")
	}
	i := slices.IndexFunc(a.Config.People, func(p config.Person) bool {
		return p.Tenant == a.Config.Slack.Tenant && p.Slack != "" && p.Slack == member.ID
	})
	if i < 0 {
		return nil, docket.Refuse(api.ErrForbidden, "your Slack account, %s, is not listed under people in Docket's config", member.ID)
	}
	return &a.Config.People[i], nil
}
