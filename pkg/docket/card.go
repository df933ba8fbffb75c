package docket

import (
	"fmt"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// Card returns the Evidence Card for r as it stands.
func (r *Record) Card() Card {
	accepted := r.Accepted()
	return Card{
		ProtocolVersion:      r.ProtocolVersion,
		DocketID:             r.EntryID,
		Affidavit:            accepted,
		RequiredBy:           r.ExpiresAt,
		PriorAmendments:      r.PriorAmendments,
		PopulatedConfidence:  accepted.PopulatedConfidence,
		EmptyFieldCount:      accepted.EmptyFieldCount,
		Blocked:              r.Blocked,
		Presentation:         r.presentation(),
		Warnings:             r.warnings(),
		HostOperation:        r.Label,
		RequiresConfirmation: r.Status == Pending && r.Blocked == nil,
		MultiParty:           r.quorum(),
	}
}

var booleans = []affidavit.Value{affidavit.MustParseValue("true"), affidavit.MustParseValue("false")}

func (r *Record) presentation() (hints []api.Presentation) {
	for _, spec := range r.Fields {
		hint := api.Presentation{Name: spec.Name, Kind: kindOnWire(spec.Kind), AllowedValues: spec.AllowedValues, Pattern: spec.Pattern}
		if spec.Kind == KindBoolean {
			hint.AllowedValues = booleans
		}
		if (hint.AllowedValues != nil || hint.Pattern != "") && r.Accepted().Field(spec.Name) != nil {
			hints = append(hints, hint)
		}
	}
	return hints
}

// A Warning is one of a card's warnings, with what it is about.
type Warning struct {
	Kind WarningKind
	Text string
	// Pointers name the values that it is about, if it is about some.
	Pointers []string
}

// A WarningKind is what a Warning is about.
type WarningKind string

// The kinds of warning.
const (
	WarnPolicy    WarningKind = "policy" // a policy's reason, or one of the protocol's guards
	WarnHold      WarningKind = "hold"
	WarnOverflow  WarningKind = "overflow"
	WarnBlocked   WarningKind = "blocked"
	WarnHidden    WarningKind = "hidden" // a value is hidden because it repeats a sensitive one
	WarnTruncated WarningKind = "truncated"
	WarnNoWords   WarningKind = "no-words"
	WarnUnrated   WarningKind = "unrated"
)

// CardWarnings returns the warnings of r's card.
func (r *Record) CardWarnings() (warnings []Warning) {
	warn := func(kind WarningKind, format string, args ...any) {
		warnings = append(warnings, Warning{Kind: kind, Text: fmt.Sprintf(format, args...)})
	}
	for i, text := range r.Warnings {
		if r.Hold != nil && i == len(r.Warnings)-1 {
			warn(WarnHold, "%s", text)
		} else {
			warn(WarnPolicy, "%s", text)
		}
	}
	for _, full := range r.Overflows {
		warn(WarnOverflow, "Passed on by %s: %s.", full.Policy, full.Cause())
	}
	if b := r.Blocked; b != nil && b.Code == ErrCoverageRefused {
		warn(WarnBlocked, "Blocked: the tool %s is declared uncovered (%s), so nobody can approve it (CV-4).", b.ToolName, b.Category)
	} else if b != nil {
		warn(WarnBlocked, "Blocked: %s names no reviewer, so nobody can approve it (AZ-4).", b.Level)
	}
	if repeats := r.hiddenRepeats(); len(repeats) > 0 {
		warn(WarnHidden, "You cannot check %.500s: it repeats a sensitive value, and so is hidden. Reject the call unless you expected that.", strings.Join(repeats, ", "))
		warnings[len(warnings)-1].Pointers = repeats
	}
	if r.Truncated {
		warn(WarnTruncated, "Part of the conversation was left out, so a value may have an origin that is not shown.")
	}
	if r.FiledTrace != nil && r.Utterance == "" {
		warn(WarnNoWords, "None of the person's words came with this call.")
	}
	if len(r.Unrated) > 0 {
		warn(WarnUnrated, "No confidence was reported for %s; %v is assumed.", strings.Join(r.Unrated, ", "), unratedConfidence)
	}
	return warnings
}

func (r *Record) warnings() (texts []string) {
	for _, warning := range r.CardWarnings() {
		texts = append(texts, warning.Text)
	}
	return texts
}

func (r *Record) quorum() *api.Quorum {
	if r.Requirement.Kind != MultiParty {
		return nil
	}
	quorum := &api.Quorum{Required: r.Requirement.Required}
	for i, id := range r.Requirement.Approvers {
		approver := api.Approver{ID: id, Decided: r.DecisionOf(id)}
		if r.hasGroupQuorum() && i < len(r.Approvals) {
			approver.Decided = &r.Approvals[i].Decision // The votes take the seats in order.
		}
		quorum.Approvers = append(quorum.Approvers, approver)
	}
	return quorum
}
