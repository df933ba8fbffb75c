// Package metric names what both hosts count: CloudWatch gets it on AWS, and Prometheus from one process.
package metric

import (
	"context"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A Name is one count, as CloudWatch spells it.
type Name string

// The counts. Meanings says what each one is.
const (
	Unavailable     Name = "Unavailable"
	Sweeps          Name = "Sweeps"
	SweepFailures   Name = "SweepFailures"
	Filed           Name = "Filed"
	Observed        Name = "Observed"
	Approved        Name = "Approved"
	Rejected        Name = "Rejected"
	Referred        Name = "Referred"
	Escalated       Name = "Escalated"
	Expired         Name = "Expired"
	Denied          Name = "Denied"
	FramesPosted    Name = "FramesPosted"
	FramesDropped   Name = "FramesDropped"
	WebhooksSent    Name = "WebhooksSent"
	WebhookFailures Name = "WebhookFailures"
	SlackUpdates    Name = "SlackUpdates"
	SlackFailures   Name = "SlackFailures"
)

// Meanings describes every count.
var Meanings = map[Name]string{
	Unavailable:     "Requests that were answered with a 503.",
	Sweeps:          "Sweeps that finished. If it stops rising, nothing expires.",
	SweepFailures:   "Entries that a sweep failed on.",
	Filed:           "Entries that were filed, apart from observed ones.",
	Observed:        "Calls that were observed.",
	Approved:        "Entries that a person or a Standing Order approved.",
	Rejected:        "Entries that were rejected.",
	Referred:        "Hand-overs to another reviewer.",
	Escalated:       "Escalations.",
	Expired:         "Cards that expired undecided.",
	Denied:          "Requests that a Deny policy refused.",
	FramesPosted:    "Frames that were sent to sockets.",
	FramesDropped:   "Frames that a throttled or full socket did not take.",
	WebhooksSent:    "Webhooks that a receiver took.",
	WebhookFailures: "Attempts at a webhook that failed. One webhook can add many.",
	SlackUpdates:    "Changes to an entry that Slack was brought up to date with.",
	SlackFailures:   "Attempts to update Slack that failed. One change can add many.",
}

// A Counter adds to counts.
type Counter func(context.Context, map[Name]int)

// Add adds one to each count.
func (count Counter) Add(ctx context.Context, names ...Name) {
	for _, name := range names {
		count(ctx, map[Name]int{name: 1})
	}
}

// Handles implements channel.Channel.
func (Counter) Handles(kind api.ActivityKind) bool { return ofActivity.Handles(kind) }

// Tell implements channel.Channel.
func (count Counter) Tell(ctx context.Context, e channel.Event) error {
	count.Add(ctx, ofActivity[e.Kind]...)
	return nil
}

// Refusal counts an answer with that code, if it has a count.
func (count Counter) Refusal(ctx context.Context, code docket.Code) {
	count.Add(ctx, ofRefusal[code]...)
}

var ofRefusal = map[docket.Code][]Name{api.ErrUnavailable: {Unavailable}, docket.ErrPolicyDenied: {Denied}}

// ofActivity lists what each kind of activity counts as.
var ofActivity = channel.Table[[]Name]{
	api.ActivityFiled:         {Filed},
	api.ActivityFiledApproved: {Filed, Approved},
	api.ActivityReferred:      {Referred},
	api.ActivityEscalated:     {Escalated},
	api.ActivityApproved:      {Approved},
	api.ActivityRejected:      {Rejected},
	api.ActivityExpired:       {Expired},
	api.ActivityVoted:         nil,
	api.ActivityOffered:       nil,
	api.ActivityExpiring:      nil,
	api.ActivityWithdrawn:     nil,
	api.ActivityPreserved:     nil,
	api.ActivitySuperseded:    nil,
	api.ActivityClaimed:       nil,
	api.ActivityRevoked:       nil,
	api.ActivityErased:        nil,
	api.ActivityObserved:      {Observed},
	api.ActivityExecuted:      nil,
	api.ActivityFailed:        nil,
}

// OfSweep returns the counts of one sweep. One that failed only on some entries still finished.
func OfSweep(swept docket.Swept, err error) map[Name]int {
	counts := map[Name]int{SweepFailures: swept.Failed}
	if err == nil || swept.Failed > 0 {
		counts[Sweeps] = 1
	}
	return counts
}
