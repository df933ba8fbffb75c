package conformance

import (
	"context"
	"errors"
	"slices"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

func (p *play) checkExpectations(ctx context.Context, last effect) error {
	events := slices.Clone(p.events) // Reading an overdue entry below settles it, which is no act of the fixture.
	actual := view{
		"error":           refusalView(last.refusal),
		"telemetry":       emitted(events, true),
		"telemetryAbsent": emitted(events, false),
		"store":           storeView(nil),
	}
	if p.gate != nil {
		if err := p.observe(ctx, last, actual); err != nil {
			return err
		}
	}

	expected := map[string]affidavit.Value{}
	if s := &p.Given.Step; s.Refusal.stated {
		p.checkRefusal("step", s, last)
	} else {
		expected["error"] = affidavit.Value{} // Saying nothing of a refusal says that there was none.
	}
	for clause, value := range p.Expect.Members() {
		if clause != "store" || !value.IsNull() {
			expected[clause] = value
		}
	}
	p.diff.match("", affidavit.Object(expected), actual)
	return nil
}

// observe adds the clauses that only a gate can answer.
func (p *play) observe(ctx context.Context, last effect, actual view) error {
	records, err := p.listAll(ctx)
	if err != nil {
		return err
	}
	actual["store"], actual["draft"] = storeView(records), draftView(last.draft)
	actual["expired"], actual["page"], actual["found"] = last.expired, last.page, last.found
	actual["card"], actual["canonicalHash"] = nil, nil

	for clause, key := range map[string]docket.Key{"entry": last.entry, "superseded": last.superseded} {
		r, err := p.gate.Get(ctx, key.TenantID, key.EntryID)
		if actual[clause] = nil; errors.Is(err, docket.ErrEntryNotFound) {
			continue
		}
		if err != nil {
			return err
		}
		p.checkRecord("stored", r)
		if actual[clause] = entryView(r); clause == "entry" {
			actual["card"], actual["canonicalHash"] = cardView(r.Card()), r.CanonicalHash
		}
	}
	if last.filed != nil {
		actual["card"] = cardView(last.filed.Card())
	}
	return nil
}

func (p *play) listAll(ctx context.Context) (records []*docket.Record, err error) {
	for paging := (docket.Paging{}); ; {
		page, err := p.gate.List(ctx, docket.Filter{TenantID: p.Given.Ctx.TenantID}, paging)
		if err != nil {
			return nil, err
		}
		if records, paging.Cursor = append(records, page.Records...), page.Cursor; page.Cursor == "" {
			return records, nil
		}
	}
}

// emitted matches a list of keys that must all have been emitted, or all not.
func emitted(events []docket.Event, want bool) test {
	return everyText(events, func(key string) bool { return slices.Contains(events, docket.Event(key)) == want })
}
