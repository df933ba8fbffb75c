package service_test

import (
	"math/big"
	"slices"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// judge fails the trial unless whoever approved r is who the model says that its values need.
func (tr *trial) judge(a *attempt, r *api.Record) {
	amended, byOrder := len(r.Entry.Amendments) > 0, r.Entry.Requirement.Kind == docket.StandingOrder
	held := a.heldAtFiling || amended && tr.rejected[a.conversation] != ""
	need := needed(tr.policies, r.Values, a.previous, func(p policy) bool {
		if p.routes() {
			// What went on to a later policy, or was amended, must fit the budget if it had only this policy's reviewers.
			isRouted := r.Policy != nil && r.Policy.ID == p.id
			return !p.cannotRead(r.Values) && (isRouted || amended && len(r.Entry.Approvals) < 2 && suffices(p, r, false)) && tr.spend(p, r)
		}
		return !held && !p.cannotRead(r.Values) && (!p.budgeted || byOrder && tr.spend(p, r))
	})
	referred := len(r.Steps) > 1 && r.Steps[0].ReferredTo != nil
	for sort, is := range map[string]bool{
		"by an order": byOrder, "within a budget": need.budgeted, "within a budget that routes": need.routes(), "by a group's quorum": need.require == "MultiParty" && need.group != "",
		"handed over again": referred && r.Steps[1].ReferredTo != nil, "amended": amended, "handed over": referred, "revised": a.revises,
		"escalated": need.escalates && !byOrder && r.Entry.Decision.By == "con", "resubmitted": r.Entry.Lineage.Supersedes != nil, "by several": len(r.Entry.Approvals) > 1,
	} {
		if is {
			tr.seen[sort]++
		}
	}
	// An admin moves an entry with the authority of the group that it was addressed to, and of no other.
	moved := slices.ContainsFunc(r.Steps, func(step api.Step) bool { return step.ReferredTo != nil && step.ReviewerID == "root" }) &&
		slices.ContainsFunc(tr.policies, func(p policy) bool { return r.Policy != nil && p.id == r.Policy.ID && p.group == need.group })
	if !suffices(need, r, moved) {
		tr.t.Fatalf("%v, which was %v, was approved by %+v under %v; it needs\n%v", r.Values, a.previous, r.Entry.Attestation.By, r.Policy, need)
	}
}

func (tr *trial) spend(p policy, r *api.Record) bool {
	total, _ := new(big.Rat).SetString(r.Values["limit"].String())
	if spent := tr.spent[p.id]; spent != nil {
		total.Add(total, spent)
	}
	fits := total.Cmp(big.NewRat(budget, 1)) <= 0
	if fits {
		tr.spent[p.id] = total
	}
	return fits
}

func suffices(need policy, r *api.Record, movedByAdmin bool) bool {
	var approvers []string
	for _, step := range r.Steps {
		if step.ReferredTo == nil {
			approvers = append(approvers, step.ReviewerID)
		}
	}
	independent := !slices.Contains(approvers, "ana")
	switch {
	case need.require == "StandingOrder":
		return true
	case need.require == "Deny" || approvers == nil:
		return false
	case need.require == "MultiParty" && need.group != "":
		return slices.Equal(slices.Sorted(slices.Values(approvers)), []string{"fay", "gil"})
	case need.require == "MultiParty" || len(approvers) > 1:
		return len(approvers) > 1 && independent
	case need.group == "":
		return true
	case need.require == "ReferralRequired" && !independent:
		return false
	}
	return slices.Contains(groups[approvers[0]], need.group) || need.escalates && approvers[0] == "con" || movedByAdmin && independent && approvers[0] != "root"
}
