package httpapi_test

import (
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func to(user string) string { return `{"reviewerUserId":"` + user + `","reason":"away"}` }

func TestAHandOverMovesTheCardOnEveryStore(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store})
		path, bo := w.file(refund("400", `"reviewerUserId":"cy"`)).Path(), w.person("bo")
		cy := w.person("cy")
		bo.Post(path+"/refer", to("bo")).IsProblem(403, "decision-unauthorized")
		cy.Post(path+"/refer", to("bo")).Is(200).Has("reviewerUserId", "bo", "steps.0.reviewerId", "cy", "steps.0.comment", "away")

		cy.Get("/v1/inbox").Has("items.#", "0")
		cy.Get("/v1/inbox?history=proposed").Has("items.#", "1")
		cy.Get(path+"/card").Is(200).Has("may.decide", "false", "may.refer", "true")
		cy.Post(path+"/decide", approve).IsProblem(403, "decision-unauthorized")
		bo.Get("/v1/inbox?view=cards").Has("items.#", "1", "items.0.may.decide", "true", "items.0.may.refer", "true")
		bo.Post(path+"/decide", approve).Is(200).Has("steps.#", "2")
		bo.Post(path+"/refer", to("cy")).IsProblem(409, "decision-not-pending")
	})
}

func TestOnlyAnAdminMovesWhatAPolicyRoutedAndThenNoInterestedPartyDecides(t *testing.T) {
	w := start(t)
	root := w.bearer(w.Token(auth.Identity{UserID: "root", Roles: []api.Role{api.RoleAdmin, api.RoleReviewer}, Groups: []string{"audit"}}))
	referred := w.file(refund("2000")).Path()
	w.person("fay", "finance").Post(referred+"/refer", to("bo")).IsProblem(403, "decision-unauthorized").Says("admin")
	root.Post(w.file(refund("20000")).Path()+"/refer", to("ed")).IsProblem(403, "decision-unauthorized")

	for _, path := range []string{referred, w.file(refund("400")).Path()} {
		for _, interested := range []string{"root", "support-bot"} {
			root.Post(path+"/refer", to(interested)).IsProblem(422, "no-reviewer")
		}
		root.Post(path+"/refer", `{"reviewerGroup":"audit","reason":"away"}`).Is(200)
		root.Post(path+"/refer", to("ana")).IsProblem(422, "no-reviewer")
		for _, interested := range []string{"root", "ana", "support-bot"} {
			w.person(interested, "audit").Post(path+"/decide", approve).IsProblem(403, "decision-unauthorized")
		}
	}
	bo := w.person("bo", "audit")
	bo.Post(referred+"/refer", to("cy")).IsProblem(403, "decision-unauthorized")
	bo.Post(referred+"/decide", amend(`{"amount":20000}`)).IsProblem(422, "amendment-needs-review")
	bo.Post(referred+"/decide", amend(`{"amount":3000}`)).Is(200)
}

func TestAHandOverNeedsOneReviewerAndAReason(t *testing.T) {
	w := start(t)
	path := w.file(refund("400")).Path() + "/refer"
	for body, says := range map[string]string{
		`{"reason":"away"}`: "one of",
		`{"reviewerUserId":"bo","reviewerGroup":"g","reason":"away"}`: "one of",
		`{"reviewerUserId":"bo"}`:                                     "reason",
		to("ana"):                                                     "already",
	} {
		w.ana.Post(path, body).IsProblem(400, "invalid-request").Says(says)
	}
}

func TestAnEscalationAddsReviewersOnEveryStore(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store, Config: parseConfig(t, accountTool+`policies:
  - {id: huge, version: "1", when: value.limit > 9000, require: ReferralRequired, reviewerGroup: board}
  - {id: rest, version: "1", require: ReferralRequired, reviewerGroup: finance, ttl: 3d, escalate: [{after: 1h, reviewerGroup: controllers}]}`)})
		path, controller := w.file(account(`{"limit":5}`)).Path(), w.person("cy", "controllers")
		controller.Get(path).IsProblem(403, "forbidden")
		w.Advance(time.Hour)
		if _, err := w.Sweep(t.Context()); err != nil {
			t.Fatal(err)
		}
		w.person("fay", "finance").Get("/v1/inbox").Has("items.#", "1")
		w.person("both", "finance", "controllers").Get("/v1/inbox").Has("items.#", "1")
		w.person("ana", "controllers").Get("/v1/inbox").Has("items.#", "0")
		controller.Post(path+"/decide", amend(`{"limit":9001}`)).IsProblem(422, "amendment-needs-review")
		controller.Post(path+"/decide", amend(`{"limit":6}`)).Is(200)
		controller.Get("/v1/inbox?settled=true").Has("items.#", "1")
	})
}

func TestEveryActHasAName(t *testing.T) {
	w := startListing(t, "support-bot", "worker")
	path, root := w.file(refund("400")).Path(), w.as("", "root", api.RoleAdmin)
	w.ana.Post(path+"/refer", to("bo")).Is(200)
	w.person("bo").Post(path+"/decide", approve).Is(200)
	w.as("", "worker", api.RoleAgent).Post(path+"/claim", `{"claimToken":"t"}`).Is(200).Has("reportedBy", "null")
	root.Post(path+"/report", `{"outcome":"failed","ifUnclaimed":true}`).IsProblem(409, "execution-claimed")
	root.Post(path+"/report", `{"outcome":"failed"}`).Is(200).
		Has("filedBy", "support-bot", "steps.0.reviewerId", "ana", "steps.1.reviewerId", "bo", "claim.by", "worker", "reportedBy", "root")
	root.Post(w.file(refund("401")).Path()+"/withdraw", `{"reason":"stopped"}`).Is(200).Has("steps.0.reviewerId", "root")
}

func TestAnAddedReviewerCannotAmendToWhereAnotherPolicyMightApply(t *testing.T) {
	w := startOn(t, accountTool+`policies:
  - {id: large, version: "1", when: value.limit > 100, require: ReviewerConfirmation, reviewerGroup: legal}
  - {id: rest, version: "1", require: ReferralRequired, reviewerGroup: legal}`)
	path := w.file(account(`{"limit":5}`)).Path()
	w.as("", "root", api.RoleAdmin).Post(path+"/refer", to("bo")).Is(200)
	w.person("bo").Post(path+"/decide", amend(`{"limit":5000.000000000000000001}`)).IsProblem(422, "amendment-needs-review")
}

func TestAnAddedReviewerAmendsOnlyWhileTheSamePolicyMatches(t *testing.T) {
	w := startOn(t, accountTool+`policies: [{id: small, version: "1", when: value.limit <= 100, require: ReviewerConfirmation}]`)
	path := w.file(account(`{"limit":50}`)).Path()
	w.ana.Post(path+"/refer", to("bo")).Is(200)
	w.person("bo").Post(path+"/decide", amend(`{"limit":50000}`)).IsProblem(422, "amendment-needs-review")
	w.person("bo").Post(path+"/decide", amend(`{"limit":60}`)).Is(200)
}
