package termcard_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

var noon = time.Date(2026, 8, 3, 12, 0, 0, 0, time.UTC)

func field(name, value, previous string, source affidavit.Source, ref affidavit.Ref) affidavit.Field {
	tag := affidavit.NewTag(source, 0.9, "", affidavit.At(noon), nil)
	if ref != nil {
		tag.Binding = affidavit.Bind(ref)
	}
	return affidavit.Field{
		Name: name, Value: affidavit.MustParseValue(value), PreviousValue: affidavit.MustParseValue(previous),
		Provenance: affidavit.NewChain(tag), IsMandatory: source == affidavit.Empty,
	}
}

func draw(detail *api.CardDetail, colour bool, width int) string {
	var out strings.Builder
	screen := termcard.Screen{Writer: &out, Colour: colour, Width: width}
	screen.Card(framed(detail), noon)
	return out.String()
}

// framed adds the view, from as much of a record as the view reads.
func framed(detail *api.CardDetail) *api.CardFrame {
	record := &docket.Record{}
	record.ToolName, record.Requirement, record.Hold = detail.ToolName, detail.Requirement, detail.Hold
	record.Affidavit, record.Blocked = detail.Card.Affidavit, detail.Card.Blocked
	if detail.Utterance != nil {
		record.Utterance = *detail.Utterance
	}
	if detail.UserID != nil {
		record.UserID = *detail.UserID
	}
	detail.View = card.View(record, detail, detail.Schema)
	return &api.CardFrame{DocketID: "id", CardDetail: detail}
}

func update() *api.CardDetail {
	sworn := affidavit.New("Customer", "CUS-1", []affidavit.Field{
		field("plan", `"pro"`, `"free"`, affidavit.Conversation, affidavit.Span{Offset: 11, Length: 3, Hash: "h"}),
		field("seats", `12`, `null`, affidavit.Conversation, affidavit.Span{Offset: 3, Length: 2, Hash: "h", MessageID: "m-1"}),
		field("limit", `{"amount": "40.00", "currency": "USD"}`, `null`, affidavit.External, affidavit.ExternalRef{System: "crm", RecordID: "7"}),
		field("account", `90071992547409930000000000000001`, `null`, affidavit.Inferred, nil),
		field("email", `null`, `null`, affidavit.Empty, nil),
	}, affidavit.At(noon))
	return &api.CardDetail{
		Card: docket.Card{
			Affidavit: sworn, HostOperation: "Update", RequiredBy: affidavit.At(noon.Add(4 * time.Hour)), RequiresConfirmation: true,
			PopulatedConfidence: sworn.PopulatedConfidence, EmptyFieldCount: sworn.EmptyFieldCount,
		},
		ToolName: "update_customer", FiledBy: "bot", UserID: new("ana"), Utterance: new("🙂 Make it pro now"), ReviewStatus: api.ReviewPending,
		Requirement: docket.Requirement{Kind: docket.MultiParty, Approvers: []string{"bo", "cy", "di"}, Required: 2},
		Policy:      &api.PolicyRef{ID: "plans", Version: "1"},
		History:     []docket.Activity{{Kind: api.ActivityFiled, At: new(affidavit.At(noon)), By: "bot"}, {Kind: api.ActivityVoted, At: new(affidavit.At(noon)), By: "cy", Reason: "fine"}},
		Trace: trace.Trace{
			"/plan":           {Origin: trace.Person, Place: &trace.Place{Role: trace.RoleUser, Before: "🙂 Make it ", Mention: "pro", After: " now"}},
			"/seats":          {Origin: trace.Person, Place: &trace.Place{Role: trace.RoleUser, Before: "We are ", Mention: "12"}},
			"/limit/amount":   {Origin: trace.System},
			"/limit/currency": {Origin: trace.System},
			"/account":        {Origin: trace.Model},
		},
		Untouched: map[string]affidavit.Value{"city": affidavit.Text("Oslo")},
		Fields:    []docket.FieldSpec{{Name: "plan"}, {Name: "seats"}, {Name: "limit", Kind: docket.KindMoney}, {Name: "account"}, {Name: "email"}},
	}
}

func TestACardShowsEachValueWithWhereItCameFrom(t *testing.T) {
	want := `╭─ Update customer CUS-1 for ana: limit 40.00 USD, clears email, plan to pro,
│  seats 12, and 1 more
│  Waiting, expires in 4 h
│
│ Check first: 1 missing, 1 from the model
│ ! Email    Old  (not known)
│            New  (cleared)
│            Required, and nobody gave it
│ ○ Account  90071992547409930000000000000001
│            The model’s own, with 90% confidence
│            The old value is not known.
│
│ Also written
│ ● Plan   Old  free
│          New  pro
│          ana said it: “🙂 Make it [pro] now”
│ ● Seats  12
│          ana said it: “We are [12]”
│          The old value is not known.
│ ◆ Limit  40.00 USD
│          From crm, record 7
│          The old value is not known.
│
│ What ana last said
│   “🙂 Make it pro now”
│
│ ▸ 1 stored value that this does not touch: city
│
│ Filed      update_customer, by bot, 2026-08-03 12:00 UTC
│ Review     Needs any 2 of bo, cy and di. Policy plans, version 1.
│ Expires    2026-08-03 16:00 UTC
│ Since      2026-08-03 12:00 UTC  cy voted to approve it: “fine”
│
│ Add --all to docket show to unfold the rest.
╰─ id
`
	if diff := cmp.Diff(want, draw(update(), false, 80)); diff != "" {
		t.Error(diff)
	}
	if coloured := draw(update(), true, 80); coloured == want || ansi.Strip(coloured) != want {
		t.Errorf("colour should add to the words and change none:\n%s", coloured)
	}
}

func TestOthersTextCannotActOnTheTerminalOrLeaveTheCard(t *testing.T) {
	hostile := "a\x1b[2J\r\n╰─ \u202e\u200b\u009b\t" + strings.Repeat("界 ", 60)
	quoted := affidavit.Text(hostile).String()
	detail := update()
	detail.Card.Affidavit = affidavit.New(hostile, hostile, []affidavit.Field{
		field(hostile, quoted, quoted, affidavit.External, affidavit.ExternalRef{System: hostile, RecordID: hostile}),
		field("rows", `[{"a\u001b": "\u001b[2J"}]`, `null`, affidavit.Inferred, nil),
	}, affidavit.At(noon))
	detail.Card.Warnings, detail.Requirement.Approvers = []string{hostile}, []string{hostile}
	detail.ToolName, detail.FiledBy, detail.UserID, detail.Utterance = hostile, hostile, &hostile, &hostile
	detail.History = []docket.Activity{{Kind: api.ActivityReferred, By: hostile, Reason: hostile, After: []docket.Reviewer{{Group: hostile}}}}
	detail.Summary, detail.Rationale, detail.Untouched = hostile, hostile, map[string]affidavit.Value{hostile: affidavit.Text(hostile)}
	detail.Schema = affidavit.MustParseValue(`{"properties": {"rows": {"title": ` + quoted + `}}}`)
	detail.Hold = &api.Hold{Policy: hostile, Kind: api.HeldForDoubt, Fields: []string{hostile}}
	detail.Revises = &api.Revision{EntryID: hostile, Rejection: api.Decision{By: hostile, Reason: &hostile}, Was: detail.Untouched}
	place := &trace.Place{Role: trace.RoleTool, Speaker: hostile, Path: "/" + hostile, Before: hostile, Mention: hostile, After: hostile}
	leaf := trace.Leaf{Origin: trace.Untrusted, Tool: hostile, Place: place}
	for _, kind := range []trace.DoubtKind{trace.Lookalike, trace.Conflict, trace.Negated, trace.Ambiguous, trace.UntrustedPart} {
		leaf.Doubts = append(leaf.Doubts, trace.Doubt{Kind: kind, Other: affidavit.Text("b" + hostile), Part: hostile, Place: place})
	}
	detail.Trace = trace.Trace{"/" + hostile: leaf, "/rows/0/a\x1b": leaf}

	for _, width := range []int{40, 80} {
		drawn := draw(detail, false, width)
		lines := strings.Split(strings.TrimSuffix(drawn, "\n"), "\n")
		for i, line := range lines {
			inside := i > 0 && i < len(lines)-1
			if strings.ContainsFunc(line, plaintext.Hidden) || ansi.StringWidth(line) > width || inside != strings.HasPrefix(line, "│") {
				t.Errorf("at width %d, line %d is %q", width, i, line)
			}
		}
		if !strings.Contains(drawn, "<U+202E>") {
			t.Errorf("the direction mark is not shown:\n%s", drawn)
		}
	}
}

// one returns a card that writes one value, over an old one if previous is not null.
func one(value, previous string) *api.CardDetail {
	entity := ""
	if previous != "null" {
		entity = "E-1"
	}
	sworn := affidavit.New("Note", entity, []affidavit.Field{field("body", value, previous, affidavit.Inferred, nil)}, affidavit.At(noon))
	return &api.CardDetail{Card: docket.Card{Affidavit: sworn}, ToolName: "note", ReviewStatus: api.ReviewPending, Unrated: []string{"body"}}
}

func TestEachStringHasItsOwnDirectionWithinALeftToRightCard(t *testing.T) {
	drawn := draw(one(`{"note": "Hello\nمرحبا بالعالم", "حد": -5}`, "null"), false, 80)
	for _, want := range []string{"┆ Hello\n", "┆ \u2067مرحبا بالعالم\u2069\n", "\u2067حد\u2069    -5\n"} {
		if !strings.Contains(drawn, want) {
			t.Errorf("%q is not in\n%s", want, drawn)
		}
	}
	for line := range strings.Lines(draw(one(affidavit.Text(strings.Repeat("مرحبا abc ", 30)).String(), "null"), true, 40)) {
		if strings.Count(line, "\u2066")+strings.Count(line, "\u2067") != strings.Count(line, "\u2069") {
			t.Errorf("a direction leaks out of %q", line)
		}
	}
}

func TestOrdinarySpellingIsNotFlagged(t *testing.T) {
	text := "Prix\u00a0: 1\u202f200\u00a0€\r\n\tDone ❤️ 👩‍💻\n你好\u3000世界\nمی\u200cخواهم"
	if drawn := draw(one(affidavit.Text(text).String(), "null"), false, 80); strings.Contains(drawn, "<U+") || strings.Contains(drawn, "doubt") {
		t.Error(drawn)
	}
}

func TestWhatCouldBeMisreadIsSetApart(t *testing.T) {
	padding := strings.Repeat("word ", 600)
	for _, c := range []struct{ value, previous, want string }{
		{`"007"`, "null", `"007"`},
		{`"Acme "`, "null", `"Acme "`},
		{`"(no value)"`, "null", `"(no value)"`},
		{`1e6`, "null", "1000000"},
		{`"pаypal.com"`, "null", "p<U+0430>ypal.com"},
		{`"` + padding + `a\u200bb ` + padding + `"`, "null", "a<U+200B>b"},
		{`"x\n● ana said it"`, "null", "┆ ● ana said it"},
		{`"pay 12.75 now"`, `"pay 12.50 now"`, "pay [12.75] now"},
		{`"see [1] and b"`, `"see [1] and a"`, "see [1] and ⟦b⟧"},
		{`"a\nb"`, `"a\r\nb"`, "a[␍↵]b"},
		{`"明天开会"`, `"今天开会"`, "[明]天开会"},
	} {
		if drawn := draw(one(c.value, c.previous), false, 80); !strings.Contains(drawn, c.want) {
			t.Errorf("%q is not in\n%s", c.want, drawn)
		}
	}
}

func TestAnEarlierTurnsMentionMarksNoPieceOfTheLastOne(t *testing.T) {
	detail := one("400", "null")
	detail.Utterance = new("Order 1400")
	detail.Trace = trace.Trace{"/body": {Origin: trace.Person, Place: &trace.Place{Role: trace.RoleUser, Mention: "400"}}}
	if drawn := draw(detail, false, 80); !strings.Contains(drawn, "“Order 1400”") {
		t.Error(drawn)
	}
}

func TestABlockedCardSaysOnlyThatNobodyCanDecideIt(t *testing.T) {
	detail := one("1", "null")
	detail.UserID, detail.Requirement.Kind = new("ana"), docket.ReferralRequired
	detail.Card.Blocked = &api.Blocked{Level: docket.ReferralRequired}
	drawn := draw(detail, false, 80)
	if !strings.Contains(drawn, "Review     Nobody can decide it") || !strings.Contains(drawn, "names no reviewer") || strings.Contains(drawn, "AZ-") {
		t.Error(drawn)
	}
}

func TestAnyTwoValuesAreDrawnInsideTheCardAtAnyWidth(t *testing.T) {
	words := rapid.SampledFrom([]string{"a", "b c", "", " ", "\n", "界界", "مرحبا", "\x1b[2J", "[", "-5", "\r\n", "👩‍💻", strings.Repeat("long", 30)})
	var values func(depth int) *rapid.Generator[any]
	values = func(depth int) *rapid.Generator[any] {
		text := rapid.Map(rapid.SliceOfN(words, 0, 6), func(w []string) any { return strings.Join(w, "") })
		if depth == 0 {
			return rapid.OneOf(text, rapid.IntRange(-2, 2).AsAny(), rapid.Just[any](nil))
		}
		inner := values(depth - 1)
		return rapid.OneOf(inner, rapid.SliceOfN(inner, 0, 8).AsAny(), rapid.MapOfN(words, inner, 0, 3).AsAny())
	}
	for seed := range 300 {
		var texts [2]string
		for i := range texts {
			value, _ := affidavit.ValueOf(values(3).Example(2*seed + i))
			texts[i] = value.String()
		}
		width := 40 + seed%61
		plain := draw(one(texts[0], texts[1]), false, width)
		if coloured := draw(one(texts[0], texts[1]), true, width); !slices.Equal(strings.Fields(ansi.Strip(coloured)), strings.Fields(plain)) {
			t.Fatalf("colour changes the words:\n%s\n%s", coloured, plain)
		}
		for line := range strings.Lines(plain) {
			if ansi.StringWidth(line) > width || strings.ContainsAny(line, "\x1b\r\t") || strings.IndexAny(line, "╭│╰") != 0 {
				t.Fatalf("at width %d, %q is in\n%s", width, line, plain)
			}
		}
	}
}

func TestANarrowListWrapsAndCutsOffNeitherTheAmountNorAClearing(t *testing.T) {
	var out strings.Builder
	screen := termcard.Screen{Writer: &out, Width: 40}
	if err := screen.Entries([]*api.CardFrame{framed(update())}, noon); err != nil {
		t.Fatal(err)
	}
	want := `! Update customer CUS-1 for ana: limit
  40.00 USD, clears email, plan to pro,
  seats 12, and 1 more
  Check: 1 missing, 1 from the model ·
  Waiting, expires in 4 h  id
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAGroupThatIsRemovedFromARowSaysSo(t *testing.T) {
	out := draw(one(`[{"sku": "A", "qty": 1}]`, `[{"sku": "A", "qty": 1, "wrap": {"paper": "red"}}]`), false, 80)
	if !strings.Contains(out, "(left out)") {
		t.Errorf("nothing says that the paper goes:\n%s", out)
	}
}

func TestAWriteWhoseOutcomeIsUnknownIsNotGreen(t *testing.T) {
	detail := update()
	detail.ReviewStatus, detail.Card.RequiresConfirmation, detail.Execution = api.ReviewApproved, false, new(docket.Unexecuted)
	const green = "\x1b[" + string(termcard.Good) + "mApproved"
	if drawn := draw(detail, true, 80); !strings.Contains(drawn, green) {
		t.Errorf("an approval that stands should be green:\n%s", drawn)
	}
	detail.History = append(detail.History, docket.Activity{Kind: api.ActivityClaimed, By: "bot"})
	if drawn := draw(detail, true, 80); strings.Contains(drawn, green) || !strings.Contains(drawn, "outcome unknown") {
		t.Errorf("a claimed write with no report is drawn as:\n%s", drawn)
	}
}
