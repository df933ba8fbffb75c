package access

import (
	"context"
	"slices"

	"github.com/docket/docket/pkg/docket"
)

// Router returns the gate's Router. What names nobody goes to defaultGroup, and
// what nobody could approve is refused.
func Router(defaultGroup string) docket.Router {
	return func(_ context.Context, r *docket.Record) (docket.Reviewer, error) {
		if to := r.Reviewer.UserID; len(r.Referrals) > 0 && to != "" && excluded(to, r) {
			return docket.Reviewer{}, docket.Refuse(docket.ErrNoReviewer, "%q proposed this entry or handed it over as an admin, and so cannot decide it", to)
		}
		audience := r.Audience()
		if audience == nil {
			if defaultGroup == "" {
				return docket.Reviewer{}, docket.Refuse(docket.ErrNoReviewer,
					"nobody could approve this: give a userId or a reviewerUserId, or set defaultReviewerGroup")
			}
			return docket.Reviewer{Group: defaultGroup}, nil
		}
		eligible := slices.DeleteFunc(audience, func(to docket.Reviewer) bool {
			return to.UserID != "" && excluded(to.UserID, r)
		})
		if r.Reviewer.Group == "" && len(eligible) < max(r.Requirement.Required, 1) {
			return docket.Reviewer{}, docket.Refuse(docket.ErrNoReviewer,
				"nobody could approve this: policy %q needs the proposer's own approval, which does not count", r.Policy.ID)
		}
		return r.Reviewer, nil
	}
}
