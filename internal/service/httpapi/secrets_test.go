package httpapi_test

import (
	"strings"
	"testing"
)

const (
	key, oldKey = "sk-live-4f9a2c7e1b", "sk-live-00d1e2f3a4"
	vaultTool   = `
tools:
  - {name: "vault.*", operation: update, sensitive: [/apiKey, /cards/*/number]}
policies:
  - {id: all, version: "1", when: userId == "robot", accept: ["*"], require: StandingOrder}
`
	twoCards = `"cards":[{"name":"A","number":"4111111111111111"},{"name":"B","number":"5500005555555559"}]`
)

func vault(args string, extra ...string) string {
	return strings.Replace(account("{"+args+"}", extra...), "update_account", "vault.put", 1)
}

func TestNoAmendmentSetsMovesOrSpellsOutASensitiveValue(t *testing.T) {
	w := startOn(t, vaultTool)
	path := w.file(vault(`"apiKey":"","memo":"hi",` + twoCards)).Path()
	for _, edits := range []string{
		`{"apiKey":"` + key + `"}`,
		`{"/cards/-":{"name":"C","number":"6011000990139424"}}`,
		`{"/cards/-":{"name":"C","number":"[sensitive]"}}`,
		`{"memo":"use 4111 1111 1111 1111"}`,
		`{"memo":"[sensitive]"}`,
		`{"cards":[{"name":"B","number":"[sensitive]"},{"name":"A","number":"[sensitive]"}]}`,
		`{"/cards/0":{"name":"B","number":"[sensitive]"}}`,
	} {
		w.ana.Post(path+"/decide", amend(edits)).IsProblem(422, "invalid-field").Says("sensitive")
	}
	w.ana.Post(path+"/decide", amend(`{"apiKey":null,"/cards/1/name":"Bo","/cards/-":{"name":"C"}}`)).Is(200)
	w.agent.Post(path+"/claim", `{"claimToken":"t"}`).Has("values.cards.1", `{"name":"Bo","number":"5500005555555559"}`)
}

func TestAValueThatIsHiddenAsARepeatReachesAPersonWithAWarning(t *testing.T) {
	w := startOn(t, vaultTool)
	asRobot := func(args string) string { return strings.Replace(vault(args), `"ana"`, `"robot"`, 1) }
	w.file(asRobot(`"iban":"LT601010012345678901","apiKey":"`+key+`"`)).Has("reviewStatus", "Approved")
	card := w.agent.Get(w.file(asRobot(`"iban":"LT601010012345678901","apiKey":"LT601010012345678901"`)).Path() + "/card")
	if card.Has("reviewStatus", "Pending", "hold.fields", `["iban"]`); !strings.Contains(card.Get("card.warnings"), "You cannot check /iban") {
		t.Errorf("the warnings are %s", card.Get("card.warnings"))
	}
}

func TestNoCardShowsASecretThatCameByAnotherRoute(t *testing.T) {
	w := startOn(t, vaultTool)
	rejected := w.file(vault(`"memo":"` + key + `"`))
	w.ana.Post(rejected.Path()+"/decide", `{"decision":"reject","reason":"`+key+` belongs in apiKey"}`).Is(200)
	card := w.ana.Get(w.file(vault(`"apiKey":"`+key+`","memo":"rotate"`,
		`"revises":"`+rejected.Get("entry.entryId")+`"`, `"previous":{"apiKey":"`+oldKey+`"}`,
		`"messages":[{"role":"user","content":"Please rotate `+oldKey+` to `+key+`"}]`, `"rationale":"`+oldKey+` leaked"`,
		`"schema":{"type":"object","properties":{"apiKey":{"title":"`+key+`","enum":["`+key+`"]}}}`)).Path() + "/card")
	if card.Has("trace./memo.origin", "person", "trace./apiKey.origin", "person"); strings.Contains(card.Text, "sk-live") {
		t.Errorf("the card has a secret: %s", card.Text)
	}
}

func TestAShortSecretHidesNoInnocentArgument(t *testing.T) {
	w := startOn(t, `
tools: [{name: "vault.*", operation: update, sensitive: [/card]}]
policies: [{id: large, version: "1", when: value.total > 1000, require: Deny}]`)
	for _, total := range []string{"12.5", "123"} {
		w.file(vault(`"total":`+total+`,"due":"2027-03-01","card":{"month":12,"year":2027,"cvc":"123"}`)).
			Has("entry.affidavit.fields.total.value", total, "entry.affidavit.fields.due.value", "2027-03-01", "entry.affidavit.fields.card.value", "[sensitive]")
	}
}
