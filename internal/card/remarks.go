package card

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

const reasonLength = 200

var lastRun = map[docket.Execution]string{
	docket.Executed:   "The same call already ran.",
	docket.Failed:     "The same call was tried, and failed.",
	docket.Unexecuted: "The same call was begun, and may already have run.",
}

// ruleNumber is the protocol's name for a rule, which means nothing to a reviewer.
var ruleNumber = regexp.MustCompile(` \([A-Z]{2}-\d+\)`)

var wouldHave = map[api.ObservedOutcome]string{
	api.WouldApprove: "approved it", api.WouldReview: "asked a person", api.WouldDeny: "denied it", api.WouldRefuse: "refused it",
}

// remarks say what a reviewer should know before reading the values.
func (c *reading) remarks() (remarks []api.Remark) {
	add := func(kind string, alarm bool, text string) *api.Remark {
		remarks = append(remarks, api.Remark{Kind: kind, Alarm: alarm, Text: text})
		return &remarks[len(remarks)-1]
	}
	if seen := c.record.Observed; seen != nil {
		policy := map[bool]string{true: ", under the policy " + seen.Policy}[seen.Policy != ""]
		add("observed", false, "This call was only observed. Docket would have "+wouldHave[seen.Outcome]+policy+Because(seen.Reason))
	}
	if r := c.Repeats; r != nil {
		remark := add("repeats", r.Outcome != docket.Failed, lastRun[r.Outcome])
		remark.EntryID, remark.At = r.EntryID, &r.At
	}
	if r := c.Revises; r != nil {
		reason := Shortened(*cmp.Or(r.Rejection.Reason, new("")), reasonLength)
		add("revises", true, "This revises a call that "+r.Rejection.By+" rejected"+Because(reason)).EntryID = r.EntryID
	}
	doubted := map[string]bool{}
	for _, leaf := range c.root.leaves() {
		for _, doubt := range leaf.Doubts {
			doubted[doubt.Kind] = true
		}
	}
	for _, concern := range c.record.Concerns {
		if _, names := pointer.Get(c.root.value, concern.Pointer); concern.Pointer == "" || !names && concern.Pointer != trace.EntityID || !doubted[string(trace.Raised)] {
			add("concern", true, cmp.Or(concern.By, "The agent’s host")+" raised a concern"+Because(concern.Text))
		}
	}
	if doubted[string(trace.Unread)] {
		add("unread", false, "Some of the person’s words are in a language that Docket does not read. They could hide a “not”, so read them yourself.")
	}
	for _, a := range slices.Backward(c.History) {
		if Waits(c.CardDetail) && (a.Kind == api.ActivityReferred || a.Kind == api.ActivityEscalated) {
			add("rerouted", false, Told(a)+Because(Shortened(a.Reason, reasonLength)))
			break
		}
	}
	if old := c.Lineage.Supersedes; old != nil {
		late := map[bool]string{true: ", with edits that came after its deadline"}[c.Card.PriorAmendments != nil]
		add("resubmitted", false, "This is a resubmission of a card that expired"+late+".").EntryID = *old
	}
	if c.oldFrom != nil {
		add("old-values", false, "The agent filed no old values, so they are taken from the record that "+c.oldFrom.Tool+" returned.")
	}
	const unheard = ", so they may or may not have asked for these values."
	if !c.heard && c.Channel == "mcp" {
		add("unheard", false, "This came through the MCP proxy, which never hears the person"+unheard)
	} else if !c.heard {
		add("unheard", false, "None of the person’s words came with this call"+unheard)
	}
	if c.Channel == "mcp" && c.Schema.Equal(toolschema.AnyObject) {
		add("unchecked", false, "The server gave no usable schema for this tool, so the arguments were not checked.")
	}
	for _, w := range c.warnings {
		switch w.Kind {
		case docket.WarnHidden, docket.WarnNoWords, docket.WarnUnrated: // Each is said above, or beside its value.
		default:
			add(string(w.Kind), w.Kind == docket.WarnBlocked, ruleNumber.ReplaceAllString(w.Text, ""))
		}
	}
	if len(c.root.children) == 0 && !c.deletes() {
		add("empty", false, "The call has no arguments.")
	}
	return remarks
}

// Relate adds the other writes of the conversation to a view. One that was rejected or that failed goes to the top, since this write may depend on it.
func Relate(v *api.View, related []api.Related) {
	var others []string
	var alarming []api.Remark
	for _, r := range related {
		name := ToolInWords(r.ToolName)
		if r.Summary != "" {
			name += " (" + Shortened(r.Summary, summaryLength) + ")"
		}
		status := Status(&api.CardDetail{ReviewStatus: r.ReviewStatus, Execution: r.Execution})
		if r.Execution != nil && *r.Execution == docket.Unexecuted {
			// A related write comes without its history, so it may have been claimed and made.
			status = string(r.ReviewStatus) + ", not yet reported as written"
		}
		if failed := r.Execution != nil && *r.Execution == docket.Failed; failed || r.ReviewStatus == api.ReviewRejected {
			text := "In the same conversation, " + name + map[bool]string{true: " was approved, but was not written.", false: " was rejected."}[failed]
			alarming = append(alarming, api.Remark{Kind: "related", Alarm: true, Text: text, EntryID: r.DocketID})
		}
		others = append(others, name+": "+status)
	}
	if v.Remarks = slices.Insert(v.Remarks, 0, alarming...); others != nil {
		v.Sections = append(v.Sections, api.Section{Kind: "related", Title: Counted(len(others), "other write") + " in this conversation", Folded: true, Texts: others})
	}
}
