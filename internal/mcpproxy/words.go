package mcpproxy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// This file has all that the proxy says to a model: whether the write ran, why, and what to do next.

func waitingText(r *api.Record) string {
	return fmt.Sprintf("Not run yet: this call is waiting for a person's approval at %s until %s. Give the user that link. "+
		"Nothing runs until you call this tool again with exactly the same arguments, which resumes the same request.",
		r.ReviewURL, r.Entry.ExpiresAt)
}

func settledText(r *api.Record) string {
	switch e := &r.Entry; {
	case detailOf(r, "code") == "revoked" && r.ReportedBy != nil:
		return fmt.Sprintf("Not run: the call was approved, but %s revoked the approval. Ask the user before you try again. The reason: %s",
			*r.ReportedBy, detailOf(r, "reason"))
	case e.Execution != nil:
		return fmt.Sprintf("Not run now: the approval at %s has been used, and its write is recorded as %s.", r.ReviewURL, *e.Execution)
	case e.Decision == nil:
		return fmt.Sprintf("Not run: the request %s before anyone approved it. Calling again asks for approval anew.", e.Status)
	case e.Decision.Reason == nil:
		return fmt.Sprintf("Not run: %s by %s, who gave no reason. Ask the user before you try again.", e.Status, e.Decision.By)
	default:
		return fmt.Sprintf("Not run: %s by %s. Do not repeat the call unchanged. The reason: %s", e.Status, e.Decision.By, *e.Decision.Reason)
	}
}

// detailOf returns a text from the detail of an entry's execution.
func detailOf(r *api.Record, name string) string {
	text, _ := maps.Collect(r.Entry.ExecutionDetail.Members())[name].Text()
	return text
}

func refusedText(err error) string {
	switch problem, _ := errors.AsType[*api.Problem](err); {
	case errors.Is(err, docket.ErrExecutionAlreadyRecorded) && problem != nil && problem.Record != nil:
		return settledText(problem.Record)
	case errors.Is(err, docket.ErrApprovalStale):
		return "Not run: the call was approved, but the approval ended before it was used. Calling again asks for approval anew."
	case errors.Is(err, docket.ErrPolicyDenied):
		return fmt.Sprintf("Not run: a policy forbids this call. Do not repeat it unchanged. (%v)", err)
	case errors.Is(err, docket.ErrTooLarge):
		return fmt.Sprintf("Not run: the call is too large to be reviewed. Split it into smaller calls. (%v)", err)
	case errors.Is(err, api.ErrUnauthenticated), errors.Is(err, api.ErrForbidden), errors.Is(err, docket.ErrUnknownTool):
		return fmt.Sprintf("Not run: Docket, which approves this tool's calls, is not set up to take this one. Tell the user. (%v)", err)
	default:
		return fmt.Sprintf("Not run: the call was refused: %v", err)
	}
}

func unreachableText(err error) string {
	return fmt.Sprintf("Not run: Docket, which approves this tool's calls, could not be reached. "+
		"It is safe to call again later with the same arguments. (%v)", err)
}

func goneText(cause error) string { return fmt.Sprintf("Not run: the call was given up: %v.", cause) }

const missedText = "This is the answer to an identical call that was cancelled after it had been sent. The call was not sent again."

func unknownText(response *message) string {
	return fmt.Sprintf("The call was approved and sent. It may or may not have taken effect, so check before you call again. (%s)",
		response.outcome().errorText())
}

// approvalText says what the reviewers changed and what they wrote. It is empty if they only approved.
func approvalText(r *api.Record) string {
	var changes, sentences []string
	for _, name := range slices.Sorted(maps.Keys(r.Entry.Amendments)) {
		if value, kept := r.Values[name]; kept {
			changes = append(changes, fmt.Sprintf("%s was changed to %s", name, value))
		} else {
			changes = append(changes, name+" was left out")
		}
	}
	if changes != nil {
		sentences = append(sentences, "The reviewer amended this call before it ran: "+strings.Join(changes, "; ")+".")
	}
	for _, step := range r.Steps {
		// The comment on a hand-over is for the next reviewer.
		if step.ReferredTo == nil && step.Comment != nil && *step.Comment != "" {
			sentences = append(sentences, fmt.Sprintf("%s approved this call, and wrote: %s", step.ReviewerID, *step.Comment))
		}
	}
	return strings.Join(sentences, "\n")
}
