package slack

import (
	"context"
	"maps"
	"slices"

	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// wanted is what Slack should show of an entry as it stands.
type wanted struct {
	*drawing
	publicURL string
	// addressees has the destination of each addressee of a pending entry, and whether a decision may still come from there.
	addressees map[string]bool
}

func (a *App) readWanted(ctx context.Context, key docket.Key) (*wanted, error) {
	r, err := a.Service.Gate().Get(ctx, key.TenantID, key.EntryID)
	if err != nil {
		return nil, err
	}
	var related []api.Related
	if decidedInSlack(r) && r.Status == docket.Pending {
		if related, err = a.Service.RelatedForAnyone(ctx, r); err != nil {
			return nil, err
		}
	}
	return &wanted{draw(r, related), a.PublicURL, a.addresseesOf(r)}, nil
}

// dependentsOf returns the pending writes of r's conversation if r was rejected or failed, since their cards now warn of that.
func (a *App) dependentsOf(ctx context.Context, r *docket.Record) (keys []docket.Key, _ error) {
	if failed := r.Execution != nil && *r.Execution == docket.Failed; !failed && r.Status != docket.Rejected {
		return nil, nil
	}
	related, err := a.Service.RelatedForAnyone(ctx, r)
	for _, other := range related {
		if other.ReviewStatus == api.ReviewPending || other.ReviewStatus == api.ReviewDeferred {
			keys = append(keys, docket.Key{TenantID: r.TenantID, EntryID: other.DocketID})
		}
	}
	return keys, err
}

func (a *App) addresseesOf(r *docket.Record) map[string]bool {
	if r.Status != docket.Pending {
		return nil
	}
	addressees := map[string]bool{}
	for _, to := range r.Audience() {
		if channel := a.Config.Slack.Channels[to.Group]; channel != "" {
			addressees[channel] = true
		} else if person := a.Config.Person(r.TenantID, to.UserID); person != nil && person.Slack != "" {
			addressees[person.Slack] = !access.Barred(person.ID, r)
		}
	}
	return addressees
}

func (w *wanted) messageAt(destination string) message {
	return w.message(w.publicURL, w.addressees[destination])
}

// outOfDate returns the destinations that lack their message, or that show an old one.
func (w *wanted) outOfDate(sent map[string]post) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(sent)), maps.Keys(w.addressees))
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(at string) bool { return sent[at].Digest == w.messageAt(at).digest() })
}
