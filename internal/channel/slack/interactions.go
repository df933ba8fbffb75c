package slack

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/docket"
)

const (
	// maxInteraction has room for the whole message, which Slack sends back with each click.
	maxInteraction = 1 << 20
	// AnswerTimeout is within the three seconds that Slack waits for an answer.
	AnswerTimeout = 2700 * time.Millisecond
	// decideTimeout leaves time to tell the person that their decision failed.
	decideTimeout = 2 * time.Second

	refusalLength = 300
)

// ServeHTTP answers the requests at InteractionsPath.
func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), AnswerTimeout)
	defer cancel()
	secret, err := a.Lookup.Require(a.Config.Slack.SigningSecretEnv)
	if err != nil {
		a.Log.ErrorContext(ctx, "a click in Slack cannot be checked", "error", err)
		http.Error(w, "the signature cannot be checked", http.StatusServiceUnavailable)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxInteraction))
	if err != nil {
		http.Error(w, "the body is too large, or was cut short", http.StatusRequestEntityTooLarge)
		return
	}
	if !signed(r.Header, body, secret) {
		http.Error(w, "the signature is wrong, or over five minutes old", http.StatusUnauthorized)
		return
	}
	var in slackgo.InteractionCallback
	if form, err := url.ParseQuery(string(body)); err != nil || json.Unmarshal([]byte(form.Get("payload")), &in) != nil {
		http.Error(w, "the body is not a form with JSON in payload", http.StatusBadRequest)
		return
	}
	var refusal *slackgo.ViewSubmissionResponse
	switch in.Type {
	case slackgo.InteractionTypeBlockActions:
		a.answerClick(ctx, &in)
	case slackgo.InteractionTypeViewSubmission:
		refusal = a.answerForm(ctx, &in)
	}
	if refusal == nil {
		w.WriteHeader(http.StatusOK) // Lambda's adapter has no default status.
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(refusal)
}

func signed(header http.Header, body []byte, secret string) bool {
	verifier, err := slackgo.NewSecretsVerifier(header, secret)
	if err == nil {
		_, err = verifier.Write(body)
	}
	return err == nil && verifier.Ensure() == nil
}

func (a *App) answerClick(ctx context.Context, in *slackgo.InteractionCallback) {
	for _, action := range in.ActionCallback.BlockActions {
		c := click{EntryID: action.Value, Decision: docket.DecisionKind(action.ActionID), Channel: in.Channel.ID, Timestamp: in.Container.MessageTs}
		if c.Decision != docket.Approve && c.Decision != docket.Reject {
			continue
		}
		needsReason, err := a.decide(ctx, in.User, c, "")
		if needsReason {
			err = a.askReason(ctx, in.TriggerID, c)
		}
		if err != nil {
			a.tellPrivately(ctx, c.Channel, in.User.ID, a.explain(ctx, err))
		}
	}
}

// answerForm returns a refusal to show in the form itself, which only its user sees, or nil to close the form.
func (a *App) answerForm(ctx context.Context, in *slackgo.InteractionCallback) *slackgo.ViewSubmissionResponse {
	c, reason, err := readForm(in.View)
	if err == nil {
		_, err = a.decide(ctx, in.User, c, reason)
	}
	if err == nil {
		return nil
	}
	return slackgo.NewErrorsViewSubmissionResponse(map[string]string{reasonField: a.explain(ctx, err)})
}

// explain gives a refusal's own words. Any other error is logged, and explained as the API would.
func (a *App) explain(ctx context.Context, err error) string {
	return "Docket could not take your decision: " + oneLine(card.Shortened(a.Service.Problem(ctx, err).Detail, refusalLength))
}

func (a *App) tellPrivately(ctx context.Context, channel, member, text string) {
	client, err := a.client()
	if err == nil {
		_, err = client.PostEphemeralContext(ctx, channel, member, message{text, []slackgo.Block{section(text)}}.content())
	}
	if err != nil {
		a.Log.WarnContext(ctx, "someone in Slack was not told why their click was refused", "error", err)
	}
}
