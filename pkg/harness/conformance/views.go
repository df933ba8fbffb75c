package conformance

import (
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func refusalView(refusal *docket.Refusal) any {
	if refusal == nil {
		return nil
	}
	return view{"code": refusal.Code, "messageContains": test{refusal.Detail, func(expected affidavit.Value) bool {
		text, _ := expected.Text()
		return strings.Contains(refusal.Detail, text)
	}}}
}

func storeView(records []*docket.Record) view {
	var pending, unexecuted int
	for _, r := range records {
		if r.Status == docket.Pending {
			pending++
		} else if r.AwaitsExecution() {
			unexecuted++
		}
	}
	return view{"count": len(records), "pending": pending, "approvedUnexecuted": unexecuted}
}

func entryView(r *docket.Record) view {
	proposed, _ := r.Affidavit.Hash() // A stored affidavit always has one.
	v := view{
		"status": r.Status, "execution": r.Execution, "executionDetail": inPart(r.ExecutionDetail),
		"toolName": r.ToolName, "channel": r.Channel, "tenantId": r.TenantID, "conversationId": r.ConversationID,
		"requirement": requirementTest(r.Requirement), "blocked": inPart(r.Blocked),
		"attestation": nil, "approvals": nil, "decision": inPart(r.Decision),
		"amendments": r.Amendments, "preservedAmendments": r.PreservedAmendments,
		"lineage":                      view{"supersedes": linkTest(r.Lineage.Supersedes), "supersededBy": linkTest(r.Lineage.SupersededBy)},
		"expiresAtOffsetMs":            r.ExpiresAt.Time().Sub(r.FiledAt.Time()).Milliseconds(),
		"affidavit":                    affidavitView(r.Affidavit),
		"amendedAffidavit":             affidavitView(r.AmendedAffidavit),
		"canonicalDiffersFromProposal": r.CanonicalHash != proposed,
	}
	if r.Attestation != nil {
		v["attestation"] = r.Attestation.By
	}
	if r.Approvals != nil {
		v["approvals"] = each(r.Approvals, func(a api.Approval) any {
			return view{"approver": a.Approver, "decision": a.Decision, "reason": a.Reason, "attestation": a.Attestation.By}
		})
	}
	return v
}

func requirementTest(requirement docket.Requirement) test {
	return test{requirement, func(expected affidavit.Value) bool {
		var diff differences
		diff.match("", asRequirement(expected), inPart(requirement))
		return len(diff) == 0
	}}
}

// linkTest takes "@some" for any id, since a fixture cannot know a derived one.
func linkTest(id *string) test {
	return test{id, func(expected affidavit.Value) bool {
		return expected == valueOf(id) || id != nil && expected == affidavit.Text("@some")
	}}
}

func affidavitView(a *affidavit.Affidavit) any {
	if a == nil {
		return nil
	}
	return view{
		"operationType": a.OperationType, "entityType": a.EntityType, "entityId": a.EntityID,
		"aggregateConfidence": a.AggregateConfidence, "populatedConfidence": a.PopulatedConfidence,
		"emptyFieldCount": a.EmptyFieldCount, "fields": each(a.Fields, fieldView),
	}
}

func fieldView(f affidavit.Field) any {
	v := swornView(f.Name, f.Value, f.Provenance)
	v["previousValue"], v["kind"], v["isMandatory"] = f.PreviousValue, f.Kind, f.IsMandatory
	return v
}

func swornView(name string, value affidavit.Value, chain affidavit.Chain) view {
	tag := chain.Current
	v := view{
		"name": name, "value": value, "source": tag.Source, "confidence": tag.Confidence,
		"bound": tag.Binding != nil, "bindingKind": nil,
		"priorSources": each(chain.Prior, func(t affidavit.Tag) any { return t.Source }),
	}
	if tag.Binding != nil {
		if v["bindingKind"] = tag.Binding.Kind; tag.Binding.Kind == affidavit.KindUtteranceSpan {
			v["utteranceSpan"] = tag.Binding.Ref
		}
	}
	return v
}

func draftView(d *docket.Draft) any {
	if d == nil {
		return nil
	}
	return view{"fields": each(d.Fields, func(f api.DraftField) any { return swornView(f.Name, f.Value, affidavit.NewChain(f.Tag)) })}
}

func cardView(c docket.Card) view {
	return view{
		"docketId": c.DocketID, "requiredBy": c.RequiredBy, "protocolVersion": c.ProtocolVersion,
		"requiresConfirmation": c.RequiresConfirmation, "priorAmendments": c.PriorAmendments,
		"blocked": inPart(c.Blocked), "multiParty": c.MultiParty,
		"aggregateConfidence": c.Affidavit.AggregateConfidence, "populatedConfidence": c.PopulatedConfidence,
		"emptyFieldCount": c.EmptyFieldCount, "fields": each(c.Affidavit.Fields, fieldView),
		"presentation": each(c.Presentation, func(hint api.Presentation) any { return inPart(hint) }),
		"warningsContain": everyText(c.Warnings, func(part string) bool {
			return slices.ContainsFunc(c.Warnings, func(warning string) bool { return strings.Contains(warning, part) })
		}),
	}
}
