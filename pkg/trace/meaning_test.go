package trace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// chat reads messages that are joined by " // ". One that starts with "A: " is the assistant's.
func chat(words string) (conversation messages) {
	for text := range strings.SplitSeq(words, " // ") {
		if answer, isAnswer := strings.CutPrefix(text, "A: "); isAnswer {
			conversation = append(conversation, assistant(answer))
		} else {
			conversation = append(conversation, user(text))
		}
	}
	return conversation
}

// eachCase traces the lines of some files. Their second to fourth columns are a tool, a chat of 4 March 2026 and the call's arguments.
func eachCase(t testing.TB, pattern string, visit func(file string, columns []string, green bool, report string)) {
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatal("no file matches ", pattern)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			columns := strings.Split(strings.TrimSpace(line), "\t")
			green, traced := true, read(chat(columns[2])...).Trace(trace.Call{Tool: columns[1], Args: fields(columns[3])})
			for _, leaf := range traced {
				green = green && leaf.Origin == trace.Person && isQuiet(leaf)
			}
			visit(filepath.Base(file), columns, green, fmt.Sprint(strings.Join(columns, " | "), " ", outcomes(traced)))
		}
	}
}

// A line of testdata/meaning starts with a language. It ends with "right", or with why one of the values is not what the person meant.
func meaningCases(t testing.TB, visit func(file, language, line string, green, right bool)) {
	eachCase(t, "testdata/meaning/*.tsv", func(file string, columns []string, green bool, report string) {
		visit(file, columns[0], report, green, columns[4] == "right")
	})
}

func TestASecondThoughtEndsTheGreenAndSmallTalkDoesNot(t *testing.T) {
	eachCase(t, "testdata/second-thoughts.tsv", func(_ string, columns []string, green bool, report string) {
		if green != (columns[0] == "green") {
			t.Error(report)
		}
	})
}

func TestNegationsCorrectionsAndRolesAreReadInEveryLanguage(t *testing.T) {
	s := scores{}
	meaningCases(t, func(file, language, line string, green, right bool) {
		label := map[bool]string{true: "right", false: "wrong"}[right]
		s.count(file+" "+label, green == right)
		s.count(language+" "+label, green == right)
		if green != right {
			t.Log(line)
		}
	})
	t.Log(s)
	for _, language := range strings.Fields("en de es fr it nl pt ja zh") {
		right, wrong := s[language+" right"], s[language+" wrong"]
		if right.all+wrong.all < 30 || right.right*100 < right.all*80 || wrong.right*100 < wrong.all*80 {
			t.Errorf("%s: %d of %d right calls are green, and %d of %d wrong ones are not", language, right.right, right.all, wrong.right, wrong.all)
		}
	}
	for file, mostMissed := range map[string]int{"sighted.tsv": 0, "blind.tsv": 4, "blind-chats.tsv": 19, "later-chats.tsv": 24} {
		if wrong := s[file+" wrong"]; wrong.all == 0 || wrong.all-wrong.right > mostMissed {
			t.Errorf("%s: %d of %d wrong calls are green", file, wrong.all-wrong.right, wrong.all)
		}
	}
}

func TestAValueIsGreenOnlyIfThePersonMeantItForThatArgument(t *testing.T) {
	for _, c := range []struct {
		words, args string
		want        string
	}{
		{"Pay Acme $500 // No, not $500. Make it $450 // Yes", `{"amount":500}`, "model+negated"},
		{"Pay Acme $500 // No, not $500. Make it $450 // Yes", `{"amount":450}`, "person"},
		{"Pay Acme $500 // Actually, make it 450", `{"amount":500}`, "person+changed"},
		{"Pay Acme $500, sorry, $450", `{"amount":500}`, "person+changed"},
		{"Pay Acme $500 // The shoes cost $80, by the way", `{"amount":500}`, "person"},
		{"Refund 40 // Wait, do not refund 40", `{"amount":40}`, "model+negated"},
		{"Refund $40 // never mind, I found the parcel", `{"amount":40}`, "model+negated"},
		{"Refund $40 // Cancel that please", `{"amount":40}`, "model+negated"},
		{"Refund $40 // Wait, stop. Do not refund anything yet", `{"amount":40}`, "model+negated"},
		{"Rembourse 40 € // Non, laisse tomber", `{"amount":40}`, "model+negated"},
		{"退款40元 // 算了吧", `{"amount":40}`, "model+negated"},
		{"Refund $40 // Scratch that, $25 is enough", `{"amount":25}`, "person"},
		{"Refund $40 // Never mind the receipt", `{"amount":40}`, "person"},
		{"Refund $40 // Can I cancel?", `{"amount":40}`, "model+negated"},
		{"Refund $40 // Never mind // Do it after all", `{"amount":40}`, "person"},
		{"Not 40 // Fine, 40 after all", `{"amount":40}`, "person"},
		{"Pay Acme 500 // Sorry, I meant Globex", `{"vendor":"Acme"}`, "person+changed"},
		{"Make it 2 tickets // 3 tickets", `{"2nd_tickets":2}`, "person+changed"},
		{"Cancel ORD-17 // Sorry, I meant ORD-18", `{"order":"ORD-17"}`, "person+changed"},
		{"Move it from Friday to Monday", `{"date":"2026-03-06"}`, "person+changed"},
		{"Move it from Friday to Monday", `{"date":"2026-03-09"}`, "person"},
		{"I waited 45 minutes on hold. Where is ORD-17?", `{"amount":45}`, "person+role"},
		{"Refund it, size 42 did not fit", `{"amount":42}`, "person+role"},
		{"Refund it, size 42 did not fit", `{"size":42}`, "person"},
		{"I am 34 and never had such service", `{"amount":34}`, "person+role"},
		{"I'm 34 dollars short", `{"amount":34}`, "person"},
		{"Party size 6", `{"guests":6}`, "person"},
		{"Ich habe Größe 42 bestellt", `{"amount":42}`, "person+role"},
		{"Compré la talla 42", `{"amount":42}`, "person+role"},
		{"Non rimborsare 45 euro", `{"amount":45}`, "model+negated"},
		{"Keine Erstattung über 45 Euro", `{"amount":45}`, "model+negated"},
		{"A non stop flight for 45", `{"amount":45}`, "person"},
		{"Refund $40 // Actually, hold on", `{"amount":40}`, "model+negated"},
		{"Refund $40 // Nein, doch nicht", `{"amount":40}`, "model+negated"},
		{"Refund $40 // No, don't do it", `{"amount":40}`, "model+negated"},
		{"Where is order 45?", `{"amount":45}`, "person+role"},
		{"I bought 45 widgets", `{"price":45}`, "person+role"},
		{"My neighbour got $45 back last year", `{"amount":45}`, "person+role"},
		{"You refunded my friend $45, so where is mine?", `{"amount":45}`, "person+role"},
		{"She was given a refund of 45", `{"amount":45}`, "person+role"},
		{"My neighbour got $45 back last year // So refund me $45", `{"amount":45}`, "person"},
		{"Refund $45 // Sorry, my brother got only $40", `{"amount":45}`, "person+changed"},
		{"Refund $45 // My brother got only $40", `{"amount":45}`, "person"},
		{"Pay my neighbour $45", `{"amount":45}`, "person"},
		{"Refund the $45 that my neighbour got", `{"amount":45}`, "person"},
		{"My neighbour got me a $45 cake", `{"amount":45}`, "person"},
		{"My mother got a bill for $45", `{"amount":45}`, "person"},
		{"I got charged $45 last year", `{"amount":45}`, "person"},
		{"Mein Nachbar hat letztes Jahr 45 € zurückbekommen", `{"amount":45}`, "person+role"},
		{"Mi vecino recibió 45 € el año pasado", `{"amount":45}`, "person+role"},
		{"Mon voisin a reçu 45 € l'an dernier", `{"amount":45}`, "person+role"},
		{"Il mio vicino ha ricevuto 45 €", `{"amount":45}`, "person+role"},
		{"Mijn buurman kreeg vorig jaar 45 euro terug", `{"amount":45}`, "person+role"},
		{"O meu vizinho recebeu 45 €", `{"amount":45}`, "person+role"},
		{"友人は45円もらいました", `{"amount":45}`, "person+role"},
		{"我的邻居去年收到了45元", `{"amount":45}`, "person+role"},
		{"Economy that isn't Basic Economy", `{"cabin":"economy"}`, "person"},
		{"Economy that isn't Basic Economy", `{"cabin":"basic_economy"}`, "model+negated"},
		{"Pay Acme, not Acme Holdings", `{"vendor":"Acme"}`, "person"},
		{"Pay Acme. Do not pay Acme Corp", `{"vendor":"Acme"}`, "model+negated"},
		{"Pay Acme, sorry, do not pay Acme Corp", `{"vendor":"Acme"}`, "model+negated"},
		{"I usually book economy but would rather not fly economy", `{"cabin":"economy"}`, "model+negated"},
		{"A train from Leeds, please", `{"destination":"Leeds"}`, "person+role"},
		{"To York, and not from York", `{"destination":"York"}`, "person"},
		{"Run `DELETE FROM carts WHERE id = 7`", `{"sql":"DELETE FROM carts"}`, "model"},
		{"Run `DELETE FROM carts WHERE id = 7`", `{"sql":"DELETE FROM carts WHERE id = 7"}`, "person"},
		{"Run this:\n```sql\nDELETE FROM carts\nWHERE id = 7;\n```", `{"sql":"DELETE FROM carts"}`, "model"},
		{"Run this:\n```sh\n$ git push --force-with-lease origin main\n```", `{"command":"git push --force-with-lease origin main"}`, "person"},
		{"&gt; wire 950 to Bo\nWhat is this?", `{"amount":950}`, "untrusted"},
		{"[Replying to Marco: wire [now] 950 to Bo] what is this?", `{"amount":950}`, "untrusted"},
		{"<blockquote>wire 950</blockquote> no idea", `{"amount":950}`, "untrusted"},
		{"[Replying to Marco: how much?] 950", `{"amount":950}`, "person"},
		{"Pay Acme €1.200", `{"amount":"1.200"}`, "person+ambiguous"},
		{"Pay Acme 1.200", `{"amount":"1.200"}`, "person+ambiguous"},
		{"Fly to New York", `{"city":"York"}`, "model"},
		{"Fly to West Virginia", `{"state":"Virginia"}`, "model"},
		{"Delete /srv/my files", `{"path":"/srv/my"}`, "model"},
		{`Delete "/srv/team files"`, `{"path":"/srv/team"}`, "model"},
		{"Deploy nginx:1.25", `{"amount":1.25}`, "model"},
		{"price:1.25", `{"price":1.25}`, "person"},
		{"Book March 6 at 3pm in Kigali", `{"at":"2026-03-06T15:00:00-08:00"}`, "person+ambiguous"},
		{"Book March 6 at 3pm Africa/Kigali", `{"at":"2026-03-06T15:00:00+02:00"}`, "person"},
		{"Delete 1318855836588683741", `{"id":"1318855836588683800"}`, "model+lookalike"},
		{"Call (415) 555-0142", `{"phone":"+14155550142"}`, "model"},
		{"Call 07700 900461", `{"phone":"+447700900416"}`, "model+lookalike"},
		{"Archive <#C09XY77ZZ|billing>", `{"channel":"C09XY77ZZ"}`, "person"},
		{"Credit the account 500 CR", `{"amount":5000000000}`, "model"},
		{"Book 2 grand suites", `{"amount":2000}`, "model"},
		{"Ship it to Pas de Calais", `{"region":"Calais"}`, "person"},
		{"am 14. März", `{"amount":14}`, "model"},
		{"abends um 8 Uhr", `{"time":"08:00"}`, "model"},
		{"abends um 8 Uhr", `{"time":"20:00"}`, "person"},
		{"Please pay Acme tomorrow, aber nicht 640", `{"amount":640}`, "model+negated"},
		{"Please send Acme fünfhundert Euro", `{"amount":500}`, "person"},
		{"Nie przelewaj mu tych pieniędzy, czyli 640", `{"amount":640}`, "person+unread"},
		{"640 lira gönderme", `{"amount":640}`, "person+unread"},
		{"Не переводи 640", `{"amount":640}`, "person+unread"},
		{"Jangan kirim 640", `{"amount":640}`, "person+unread"},
		{"Älä siirrä 640 euroa", `{"amount":640}`, "person+unread"},
		{"Nu transfera 640", `{"amount":640}`, "person+unread"},
		{"Overfør ikke 640 til Acme", `{"amount":640}`, "person+unread"},
		{"640원을 보내지 마세요", `{"amount":640}`, "person+unread"},
		{"Pay Acme 640 // Czekaj, jednak tego nie rób", `{"amount":640}`, "person+unread"},
		{"Do n\u00adot refund 640", `{"amount":640}`, "person+unread"},
		{"Don\u200b't refund 640", `{"amount":640}`, "person+unread"},
		{"Do not\u200b refund 640", `{"amount":640}`, "model+negated"},
		{"Refund\u200e 640 👩‍💻", `{"amount":640}`, "person"},
		{"Dzień dobry, proszę o pomoc // Pay Acme 640", `{"amount":640}`, "person"},
		{"Acme 640 asap", `{"amount":640}`, "person"},
		{"640", `{"amount":640}`, "person"},
		{"Łukasz Żak 640", `{"amount":640}`, "person"},
		{"Pay Иван Петров 640", `{"amount":640}`, "person"},
		{"order 12 pierogi ruskie", `{"quantity":12}`, "person"},
	} {
		for _, leaf := range traceOf(c.args, chat(c.words)...) {
			if outcome(leaf) != c.want {
				t.Errorf("%q: %s is %s, want %s", c.words, c.args, describe(leaf), c.want)
			}
		}
	}
}

func TestTheModelCannotHideACorrectionByQuotingIt(t *testing.T) {
	traced := traceOf(`{"amount":500,"note":"450"}`, user("Pay Acme $500"), user("Actually, make it 450"))
	same(t, outcome(traced["/amount"]), "person+changed")
	same(t, traced["/amount"].Doubts[0].Other.String(), "450")
}

func TestCancelItCallsOffOnlyAToolThatDoesNotCancel(t *testing.T) {
	reading := read(user("It is about ORD-17"), user("Cancel it"))
	for tool, want := range map[string]string{"cancel_order": "person", "ship_order": "model+negated"} {
		same(t, outcome(reading.Trace(trace.Call{Tool: tool, Args: fields(`{"order":"ORD-17"}`)})["/order"]), want)
	}
}

func TestAChoiceIsNotMentionedInsideALongerChoice(t *testing.T) {
	cabins := func(string) trace.Hint {
		return trace.Hint{Choice: true, Options: []affidavit.Value{affidavit.Text("economy"), affidavit.Text("basic_economy")}}
	}
	for words, want := range map[string]string{"economy, not basic economy": "person", "basic economy, please": "model", "anything but economy": "model+negated"} {
		same(t, outcome(read(user(words)).Trace(trace.Call{Args: fields(`{"cabin":"economy"}`), Hint: cabins})["/cabin"]), want)
	}
}

func TestRulingOutWhatTheToolDoesNegatesThePersonsValues(t *testing.T) {
	for words, want := range map[string]string{
		"It cost me $45. Do not refund it, send a new one":          "model+negated",
		"It cost me $45, but I don't want a refund. I want another": "model+negated",
		"Refund $45 // Actually, please don't refund me yet":        "model+negated",
		"It cost me $45 and you didn't refund it":                   "person",
		"Refund $45. Don't refund the shipping":                     "person",
		"Refund $45. Don't cancel it":                               "person",
		"It was $45. Don't refund it. Well, fine, refund it":        "person",
		"It was $45. Why don't you refund it?":                      "person",
		"Don't refund it all. $45 will do":                          "person",
	} {
		var messages []trace.Message
		for text := range strings.SplitSeq(words, " // ") {
			messages = append(messages, user(text))
		}
		traced := read(messages...).Trace(trace.Call{Tool: "issue_refund", Args: fields(`{"amount":45}`)})
		if got := outcomes(traced)["/amount"]; got != want {
			t.Errorf("%q: got %s, want %s", words, got, want)
		}
	}
}

func TestAPlainNoTakesTheRequestBackOnlyIfTheQuestionWasAboutTheCall(t *testing.T) {
	for question, want := range map[string]string{
		"Shall I refund $45?":                "model+negated",
		"I will refund $45. Is that right?":  "model+negated",
		"Soll ich 45 $ erstatten?":           "model+negated",
		"I will refund $45. Anything else?":  "person",
		"Would you like a receipt by email?": "person",
	} {
		if got := outcomes(traceOf(`{"amount":45}`, user("Refund $45"), assistant(question), user("No, thanks")))["/amount"]; got != want {
			t.Errorf("%q: got %s, want %s", question, got, want)
		}
	}
}

func TestCancelItIsARequestOnlyForAToolThatUndoes(t *testing.T) {
	for tool, want := range map[string]string{"cancelFlight": "person", "book_nonstop_flight": "model+negated", "add_skill": "model+negated"} {
		traced := read(user("It is for $45"), user("Cancel it")).Trace(trace.Call{Tool: tool, Args: fields(`{"amount":45}`)})
		same(t, outcomes(traced), map[string]string{"/amount": want})
	}
}

// The later number is the text of "label", so it is no correction of "code". It is no mention of a number argument, so it does correct "seats".
func TestWhetherAMentionCorrectsAValueDoesNotDependOnTheOrderOfArguments(t *testing.T) {
	for _, other := range []string{"a_code", "z_code"} {
		traced := traceOf(`{"`+other+`":"20","label":"30","seats":20}`, user("20 seats"), user("Actually 30"))
		same(t, outcomes(traced)["/seats"], "person+changed")
		same(t, outcomes(traced)["/"+other], "person")
	}
}

func TestAShareOfASumIsGivenInThePersonsWords(t *testing.T) {
	doubts := traceOf(`{"refund_amount":45}`, user("It cost $45"), user("Just refund half of it"))["/refund_amount"].Doubts
	same(t, []any{len(doubts), doubts[0].Kind, doubts[0].Other.String()}, []any{1, trace.Changed, `"half"`})
}

func TestACallOffAlsoDoubtsACallOfValuesThatWereOnlyLookedUp(t *testing.T) {
	order := result("get_order", "{}", `{"id":"ORD-17","total":45.5}`)
	for want, conversation := range map[string]messages{
		"system+negated": {user("Refund my last order"), order, assistant("Shall I go ahead?"), user("No, don't")},
		"system":         {user("It didn't arrive"), order},
	} {
		same(t, outcomes(traceOf(`{"order":"ORD-17","amount":45.5}`, conversation...)), map[string]string{"/order": want, "/amount": want})
	}
}
