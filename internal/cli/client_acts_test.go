package cli_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func (o *office) stands(id string, want docket.Status) {
	o.agent.t.Helper()
	if got := o.admin.record("show", id).Entry.Status; got != want {
		o.agent.t.Errorf("%s is %s, want %s", id, got, want)
	}
}

func (o *office) writes(id, want string) {
	o.agent.t.Helper()
	if got := affidavit.Object(o.agent.record("show", id).Values).String(); got != want {
		o.agent.t.Errorf("it writes %s, want %s", got, want)
	}
}

func TestApprovingSeveralShowsEachFirstAndLeavesOutWhatNeedsReading(t *testing.T) {
	o := openOffice(t)
	first, last := o.file("tip", `"args": {"amount": 501}`), o.file("tip", `"args": {"amount": 502}`)
	untrusted, doubted := o.file("pay", plantedPayment), o.file("tip", `"args": {"amount": 400}, "utterance": "Don't tip 400"`)
	o.ana.run(0, "approve", first, last, "--dry-run")
	o.ana.prints(2, "edits go with one entry", "approve", first, last, "--amend", "amount=1")
	o.stands(first, docket.Pending)

	printed := o.ana.run(1, "approve", first, untrusted, "nonesuch", doubted, last, first)
	shown, acted, _ := strings.Cut(printed, "Approved ")
	for _, want := range []string{untrusted + ": left out, since it has an untrusted value", doubted + ": left out, since it has a doubt", "nonesuch: entry-not-found", "3 of 5"} {
		if !strings.Contains(acted, want) || !strings.Contains(shown, "501") || !strings.Contains(shown, "502") {
			t.Fatalf("%q, or a card, is missing:\n%s", want, printed)
		}
	}
	for id, want := range map[string]docket.Status{first: docket.Approved, last: docket.Approved, untrusted: docket.Pending, doubted: docket.Pending} {
		o.stands(id, want)
	}
	o.ana.prints(1, `{"docketId":"`+first+`","error":"decision-not-pending`, "reject", first, untrusted, "--reason", "no", "--json")
	o.stands(untrusted, docket.Rejected)
	o.agent.prints(0, "Withdrew "+doubted, "withdraw", o.file("tip", `"args": {"amount": 503}`), doubted)
}

func TestOneCellIsAmendedByItsPointer(t *testing.T) {
	o := openOffice(t)
	id := o.file("pay", `"args": {"vendor": "Acme", "total": 5, "lines": [{"sku": "007", "qty": 4, "token": "hunter2hunter2"}, {"sku": "B", "qty": 1}]}`)
	o.ana.reads(show(id), "Row SKU Quantity (qty) Token 1", "sensitive, so not shown", "not:hunter2")
	o.ana.prints(1, "nothing was approved: /lines/0/qty must be", "approve", id, "--amend", "/lines/0/qty=1.5")
	o.ana.prints(1, "nothing was approved: /lines/0/qty must be", "approve", id, "--amend", "/lines/0/qty=1.5", "--dry-run")
	o.ana.prints(2, "nothing at", "approve", id, "--amend", "/lines/7/qty=1")
	o.ana.prints(2, "in USD, not €", "approve", id, "--amend", "total=€5")
	o.ana.prints(2, "as JSON with :=", "approve", id, "--amend", "total=10.999")
	o.ana.prints(0, "Nothing was approved", "approve", id, "--amend", "total:=10.999", "--leave", "/lines/1", "--dry-run")
	o.stands(id, docket.Pending)

	o.ana.reads([]string{"approve", id, "--amend", "/lines/0/qty=6", "--amend", "/lines/0/sku=008", "--amend", "total=$1,200.50"},
		"Your edits", "Total Proposed 5 Yours 1200.50", `"007" → "008" 4 → 6`, "Approved "+id)
	o.writes(id, `{"lines":[{"sku":"008","qty":6,"token":"[sensitive]"},{"sku":"B","qty":1}],"total":1200.50,"vendor":"Acme"}`)
	if claimed, err := o.client(o.agent).Claim(t.Context(), id, "a-token-of-the-executor"); err != nil || !strings.Contains(claimed.Values["lines"].String(), "hunter2hunter2") {
		t.Errorf("the claim lost the amended row's secret: %v, %v", claimed, err)
	}

	id = o.file("pay", `"args": {"vendor": "Acme", "total": 5, "lines": [{"sku": "A", "qty": 4}, {"sku": "B", "qty": 1}]}`)
	o.ana.run(0, "approve", id, "--leave", "/lines/0", "--amend", "/lines/1/qty=2", "--amend", `/lines/-={"sku": "C"}`)
	o.writes(id, `{"lines":[{"sku":"B","qty":2},{"sku":"C"}],"total":5,"vendor":"Acme"}`)
}

func TestLeavingAndClearingAreNamedForWhatTheyDo(t *testing.T) {
	o := openOffice(t)
	const update = `"entityId": "O-1", "args": {"body": "b", "email": "new@example.com", "plan": "pro"}, "previous": {"email": "old@example.com", "plan": "free"}`
	id := o.file("edit", update)
	o.ana.prints(2, "--clear /email empties it, and --leave /email leaves it out", "approve", id, "--amend", "email= ")
	o.ana.run(0, "approve", id, "--clear", "/email", "--leave", "plan")
	o.writes(id, `{"body":"b","email":null}`)
	o.ana.reads(show(id), "What the reviewer changed", "Proposed new@example.com Approved (cleared)", "Proposed pro Approved (left as it is)")

	id = o.file("edit", update)
	o.ana.reads([]string{"approve", id, "--clear", "email"}, "left as it is", "the stored value stays. --clear /email empties it")
	o.writes(id, `{"body":"b","plan":"pro"}`)

	id = o.file("edit", update)
	o.Advance(time.Hour)
	o.ana.prints(1, "decision-expired", "approve", id, "--leave", "email")
	successor := o.agent.record("resubmit", id).Entry.EntryID
	o.ana.run(0, "approve", successor)
	o.writes(successor, `{"body":"b","plan":"pro"}`)
}

func TestARequiredValueCannotBeBlanked(t *testing.T) {
	o := openOffice(t)
	tip, payment := o.file("tip", `"args": {"amount": 500, "note": "n"}`), o.file("pay", `"args": {"vendor": "Acme", "total": 5}`)
	for id, field := range map[string]string{tip: "amount", payment: "vendor"} {
		for _, edit := range [][]string{{"--clear", field}, {"--clear", "/" + field}, {"--leave", field}, {"--amend", field + "="}, {"--amend", field + ":=null"}} {
			o.ana.prints(2, "is required", append([]string{"approve", id}, edit...)...)
		}
		o.stands(id, docket.Pending)
	}
	o.ana.prints(2, "is required", "approve", tip, "--amend", "amount=null")
}

func TestAHandOverReachesBothWatchers(t *testing.T) {
	o := openOffice(t)
	ctx, interrupt := context.WithTimeout(t.Context(), 2*time.Minute)
	defer interrupt()
	id, bo := o.file("tip", `"args": {"amount": 500}`), shell{t, o.URL, o.Reviewer("bo", "finance"), ""}
	anaSees, anaStatus := o.ana.start(ctx, "watch")
	boSees, boStatus := bo.start(ctx, "watch")
	anaSees("Watching, with 1 waiting")
	boSees("Watching, with 0 waiting")

	o.ana.run(2, "refer", id, "--reason", "away")
	o.ana.run(2, "refer", id, "--to", "bo")
	o.ana.prints(0, "over to the group finance", "refer", id, "--group", "finance", "--reason", "away")
	anaSees(id + ": ana handed it over to the group finance: “away”")
	anaSees(id + " is no longer yours")
	boSees("* ana handed it over to the group finance: “away”")
	o.ana.prints(0, id, "inbox", "--history", "proposed")

	interrupt()
	if anaStatus()+boStatus() != 0 {
		t.Error("a watch failed")
	}
}

func TestStopClearsAwayOneAgentsEntriesOnEveryPage(t *testing.T) {
	o := openOffice(t)
	for range 55 {
		o.file("tip", `"args": {"amount": 500}`)
	}
	approved, claimed := o.file("tip", `"args": {"amount": 5}`), o.file("tip", `"args": {"amount": 6}`)
	if _, err := o.client(o.agent).Claim(t.Context(), claimed, "a-token-of-the-executor"); err != nil {
		t.Fatal(err)
	}
	o.agent.token = o.Token(auth.Identity{UserID: "other-bot", Roles: []api.Role{api.RoleAgent}})
	others := o.file("tip", `"args": {"amount": 500}`)

	o.admin.prints(2, "name the agent", "stop", "")
	o.ana.prints(1, "forbidden", "stop", "support-bot")
	o.admin.reads([]string{"stop", "support-bot"}, "Revoked "+approved, "Could not stop "+claimed, "55 withdrawn, 1 revoked, 1 already claimed")
	o.admin.prints(0, `{"withdrawn":[],"failed":[],"claimed":["`+claimed+`"]`, "stop", "support-bot", "--json")
	o.admin.reads(show(approved), "root revoked the approval: “An admin stopped the agent”")
	o.agent.prints(1, "admin", "stop", "--all")
	o.stands(others, docket.Pending)
}

func TestFileWaitFailsForAnApprovalThatCanNoLongerRun(t *testing.T) {
	server, agent, ana := openShells(t)
	revoked := agent.record("file").Entry.EntryID
	ana.run(0, "approve", revoked)
	agent.run(0, "file", "--wait")
	ana.run(0, "revoke", revoked, "--reason", "No")
	agent.prints(1, "revoked, or its write failed", "file", "--wait")

	server.Advance(-25 * time.Hour)
	agent.token, ana.token = server.Agent(), server.Reviewer("ana")
	ana.run(0, "approve", agent.record("file", "--key", "stale").Entry.EntryID)
	agent.prints(1, "the approval ended", "file", "--wait", "--key", "stale")
}

func TestListsAreFilteredAndOrdered(t *testing.T) {
	o := openOffice(t)
	tip, payment := o.file("tip", `"args": {"amount": 500}`), o.file("pay", plantedPayment)
	today := o.admin.record("show", tip).Entry.FiledAt.Time().UTC().Format(time.DateOnly)
	o.ana.reads([]string{"inbox", "--order", "desc"}, payment, tip)
	o.ana.reads([]string{"inbox", "--tool", "pa*", "--filed-by", "support-bot", "--user", "ana", "--from", "1d"}, payment, "not:"+tip)
	o.admin.reads([]string{"list", "--from", today, "--to", today}, tip)
	o.ana.prints(0, "Nothing matches", "inbox", "--to", "1h")
	o.admin.prints(2, "an age such as 7d", "list", "--from", "03/04/2027")
	o.ana.run(0, "reject", tip)
	o.admin.reads([]string{"list", "--decided-by", "ana"}, tip, "Rejected", today, "not:"+payment)
	o.ana.reads([]string{"inbox", "--history", "addressed"}, tip, "not:"+payment)
	o.ana.reads([]string{"inbox", "--history", "proposed", "--order", "asc"}, tip, payment)
}

func TestAFilingTakesALongConversationAndArgumentsByItsSchema(t *testing.T) {
	o := openOffice(t)
	talk := filepath.Join(t.TempDir(), "messages.json")
	write := func(words int) {
		page := fmt.Sprintf(`{"role": "tool", "tool": "web", "content": %q},`, strings.Repeat("word ", words))
		if err := os.WriteFile(talk, []byte("\uFEFF["+page+"\r\n"+`{"role": "user", "content": "Pay $1,200.50"}]`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pay := []string{"file", "--tool", "pay", "--conversation", "c", "--user", "ana", "--messages", talk,
		"--arg", "vendor=007", "--arg", "total=$1,200.50", "--arg", "urgent=true", "--arg", `ship={"city": "Oslo"}`}
	write(400_000)
	o.agent.reads(pay, `Vendor "007"`, "Oslo", "Urgent Yes", "ana said it: “Pay [$1,200.50]”")
	write(500_000)
	o.agent.prints(1, "too-large", pay...)

	id := o.file("mcp.x.y", `"schema": {"properties": {"zip": {"type": "string"}}}, "args": {"rows": [{"n": 1}]}`,
		"--arg", "zip=02134", "--arg", "count=5", "--arg", "name=Kim", "--arg", `pin:="1"`, "--arg", "/rows/0/n=2")
	o.ana.run(0, "approve", id)
	o.writes(id, `{"count":5,"name":"Kim","pin":"1","rows":[{"n":2}],"zip":"02134"}`)
}

func TestADryRunRefusesAnEditOfWhatTheCardLocks(t *testing.T) {
	o := openOffice(t)
	id := o.file("unlock", `"args": {"door": "front", "pin": "open-sesame"}`)
	o.ana.prints(1, `field "pin" cannot be amended`, "approve", id, "--amend", "pin=other", "--dry-run")
	o.ana.prints(0, "The edits fit the tool", "approve", id, "--amend", "door=back", "--dry-run")

	id = o.file("pay", `"args": {"vendor": "Acme", "total": 5, "lines": [{"sku": "A"}, {"sku": "B", "qty": 4, "token": "hunter2hunter2"}]}`)
	for _, edit := range []string{"--amend=/lines/1/token=other", "--leave=/lines/1/token", "--leave=/lines/1/qty", "--leave=/lines/0"} {
		o.ana.prints(1, "is sensitive, so it cannot be amended or moved", "approve", id, edit)
		o.ana.prints(1, "is sensitive, so it cannot be amended or moved", "approve", id, edit, "--dry-run")
	}
	o.ana.prints(0, "The edits fit the tool", "approve", id, "--amend", "/lines/1/qty=5", "--dry-run")
}

func TestAPlaceThatIsBothAFieldsNameAndAPointerIsRefused(t *testing.T) {
	o := openOffice(t)
	id := o.file("mcp.x.y", `"args": {"rows": [{"price": 1}], "/rows/0/price": 7, "note": "x", "/note": "y", "/etc/hosts": "a"}`)
	for _, edit := range []string{"--amend=/rows/0/price=4", "--amend=note:=null", "--leave=/note"} {
		o.ana.prints(2, "both a field's name and a pointer", "approve", id, edit)
	}
	o.ana.run(0, "approve", id, "--amend", `rows=[{"price": 4}]`, "--amend", "/etc/hosts=b")
	o.writes(id, `{"/etc/hosts":"b","/note":"y","/rows/0/price":7,"note":"x","rows":[{"price":4}]}`)
}

func TestAnEditThatChangesNothingIsNoAmendment(t *testing.T) {
	o := openOffice(t)
	for _, edits := range [][]string{{"--amend", "total=5.00"}, {"--leave", "/tags/1", "--amend", "/tags/-=b"}} {
		id := o.file("mcp.x.y", `"args": {"total": 5, "tags": ["a", "b"]}`)
		o.ana.reads(append([]string{"approve", id}, edits...), "No value is different", "Approved "+id, "not:with your edits")
		o.writes(id, `{"tags":["a","b"],"total":5}`)
	}
}
