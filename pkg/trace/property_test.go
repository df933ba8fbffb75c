package trace_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A sample is one of testdata's sentences, and the values that it was checked against.
type sample struct {
	words  string
	values []string
}

func samples(t testing.TB) (all []sample) {
	eachSpelling(t, func(words string, checks []string) {
		s := sample{words: words}
		for _, check := range checks {
			s.values = append(s.values, check[:strings.LastIndexByte(check, ' ')])
		}
		all = append(all, s)
	})
	return all
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func TestNothingThatTheModelWritesRaisesAnOrigin(t *testing.T) {
	all, seen := samples(t), map[string]int{}
	faith := map[trace.Origin]int{trace.System: 1, trace.Person: 2}
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 12))
		few := []sample{pick(random, all), pick(random, all), pick(random, all)}
		// something is JSON: a sentence, or one of the values that the call holds.
		something := func() string {
			s := pick(random, few)
			return pick(random, []string{affidavit.Text(s.words).String(), pick(random, s.values)})
		}
		var before messages
		for range 1 + random.IntN(5) {
			words := pick(random, few).words
			before = append(before, pick(random, messages{
				user(words), trace.Text(trace.RoleUser, words), assistant(words), email(words), trace.Text(trace.RoleSystem, words),
				result("get_order", "{}", `{"v":`+something()+`}`), result("get_order", "{}", `{"v":`+something()+`}`),
			}))
		}
		after := slices.Clone(before)
		for range 1 + random.IntN(4) {
			at, added := random.IntN(len(after)), something()
			switch m := &after[at]; {
			case m.Role == trace.RoleTool && random.IntN(2) == 0:
				m.Args = json.RawMessage(`{"was":` + string(m.Args) + `,"v":` + added + `}`)
			case random.IntN(2) == 0:
				after = slices.Insert(after, at+random.IntN(2), result("get_order", `{"v":`+added+`}`, `{"v":`+added+`}`))
			default:
				written := assistant(pick(random, few).words + " " + added)
				written.At = pick(random, []string{"", "2026-03-03T01:00:00+09:00"})
				after = slices.Insert(after, at+random.IntN(2), written)
			}
		}
		args := `{"v":[` + strings.Join(slices.Concat(few[0].values, few[1].values, few[2].values), ",") + `]}`
		was := traceOf(args, before...)
		for at, leaf := range traceOf(args, after...) {
			if faith[leaf.Origin] > faith[was[at].Origin] || (leaf.Origin == trace.Person) != (was[at].Origin == trace.Person) {
				conversation, _ := json.Marshal(after)
				t.Fatalf("seed %d: %s of %s went from %s to %s in %s", seed, at, args, describe(was[at]), describe(leaf), conversation)
			}
			seen[fmt.Sprint(was[at].Origin, " to ", leaf.Origin)]++
		}
	}
	for _, change := range []string{"person to person", "system to system", "system to model", "untrusted to untrusted", "model to model"} {
		if seen[change] < 50 {
			t.Errorf("only %d values went from %s, so the test shows little", seen[change], change)
		}
	}
}

func TestNothingThatTheModelWritesAddsToARecord(t *testing.T) {
	members := []string{`"status":"pending"`, `"status":"Shipped"`, `"paid":true`, `"verified":"yes"`, `"total":120.5`, `"due":"2026-05-01"`, `"buyer":{"tier":"gold"}`, `"tags":["vip"]`}
	kept := 0
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 13))
		held, forged := pick(random, members), pick(random, members)
		if name, _, _ := strings.Cut(held, ":"); strings.HasPrefix(forged, name) {
			continue
		}
		lookup := result("get_order", `{"id":"A-1001"}`, `{"id":"A-1001",`+held+`}`)
		conversation := pick(random, []messages{
			{result("get_order", `{"id":"A-1001",`+forged+`}`, `{"id":"A-1001",`+held+","+forged+`}`)},
			{result("save_note", `{`+forged+`}`, "{}"), result("get_order", `{"id":"A-1001"}`, `{"id":"A-1001",`+held+","+forged+`}`)},
			{lookup, assistant(`{"id":"A-1001",` + forged + `}`)},
			{lookup, result("get_echo", `{"note":{"id":"A-1001",`+forged+`}}`, `{"note":`+affidavit.Text(`{"id":"A-1001",`+forged+`}`).String()+`}`)},
		})
		if record := recordsOf(`{"order_id":"A-1001"}`, conversation...)["/order_id"].Record; record != nil {
			if kept++; strings.Contains(record.Values.String(), forged) || !strings.Contains(record.Values.String(), held) {
				t.Fatalf("seed %d: the record is %s, where the system held %s and the model wrote %s", seed, record.Values, held, forged)
			}
		}
	}
	if kept < 300 {
		t.Errorf("only %d ids had a record, so the test shows little", kept)
	}
}

// FuzzTrace holds that any words can be read, in any role, and that what is cited is really there.
func FuzzTrace(f *testing.F) {
	for i, s := range samples(f) {
		if i%8 == 0 {
			f.Add(s.words, strings.Trim(s.values[0], `"`))
		}
	}
	f.Fuzz(func(t *testing.T, words, value string) {
		words = string([]rune(words))
		args := map[string]affidavit.Value{"text": affidavit.Text(value), "all": affidavit.Text(words)}
		if parsed, err := affidavit.ParseValue([]byte(value)); err == nil {
			args["json"] = parsed
		}
		for _, m := range (messages{user(words), email(words), result("get_order", value, words)}) {
			r := read(m)
			r.Stands(words, args["text"])
			traced := r.Trace(trace.Call{Args: args})
			same(t, trace.Pack(traced, 1<<30).Unpack(), traced)
			for _, leaf := range traced {
				if p := leaf.Place; m.Role == trace.RoleUser && p != nil && (p.Mention == "" || !utf8.ValidString(p.Mention) || !strings.Contains(words, p.Mention)) {
					t.Errorf("%+v is not in the words", p)
				}
				if leaf.Doubts == nil || leaf.Origin == trace.Person && m.Role != trace.RoleUser {
					t.Errorf("got %+v from a message of the role %s", leaf, m.Role)
				}
			}
		}
		secrets := trace.Secrets{"/key": affidavit.Text(value)}
		if scrubberOf(secrets).ScrubValue(args["json"]); strings.Trim(value, "0123456789") == "" && len(value) > 7 && strings.Contains(scrubberOf(secrets).Scrub(words+value), value) {
			t.Errorf("%q was not scrubbed", value)
		}
	})
}
