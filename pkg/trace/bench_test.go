package trace_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// fill joins numbered pieces until they take size bytes.
func fill(size int, separator string, piece func(i int) string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		if i > 0 {
			text.WriteString(separator)
		}
		text.WriteString(piece(i))
	}
	return text.String()
}

// each joins count pieces, in which %[1]d stands for the number of the piece.
func each(count int, separator, format string) string {
	pieces := make([]string, count)
	for i := range pieces {
		pieces[i] = fmt.Sprintf(format, 10_000+i)
	}
	return strings.Join(pieces, separator)
}

func run(b *testing.B, args string, conversation messages) {
	call := trace.Call{Args: fields(args)}
	b.ReportAllocs()
	var took []time.Duration
	for b.Loop() {
		start := time.Now()
		trace.Pack(read(conversation...).Trace(call), 64<<10)
		took = append(took, time.Since(start))
	}
	// These change less than the mean when the machine is busy.
	slices.Sort(took)
	b.ReportMetric(float64(took[len(took)/2]), "median-ns")
	b.ReportMetric(float64(took[0]), "fastest-ns")
}

// BenchmarkConversation traces 50 leaves against 100 KB of talk, emails and results.
func BenchmarkConversation(b *testing.B) {
	row := func(i int) string {
		return fmt.Sprintf(`{"sku":"SKU-%05d","name":"Steel bracket %d","quantity":%d,"price":%d.50,"due":"2026-04-%02d"}`, i*37, i, i%9, 100+i, 1+i%28)
	}
	var conversation messages
	for turn, size := 0, 0; size < 100<<10; turn++ {
		for _, m := range (messages{
			user(fmt.Sprintf("Could you look at order ORD-%d for Acme? We agreed on $1,%03d.50, and I need it by April 12 at 3pm, not Friday.", 5000+turn, turn)),
			result("get_order", fmt.Sprintf(`{"id":"ORD-%d"}`, 5000+turn), "["+fill(1500, ",", func(i int) string { return row(turn*20 + i) })+"]"),
			email(strings.Repeat("Thanks for your patience while we looked into this. The parts left our warehouse and should be with you soon. ", 6) + "See https://acme.example/track."),
			assistant(strings.Repeat("I found the order, and its lines match the quote that you were sent last week. Shall I go ahead with it? ", 5)),
		}) {
			conversation, size = append(conversation, m), size+len(m.Content)+len(m.Args)
		}
	}
	lines := make([]string, 9)
	for i := range lines {
		lines[i] = row(i * 40)
	}
	run(b, `{"vendor":"Acme","total":1007.5,"order":"ORD-5O07","when":"2026-04-12T15:00:00-08:00","note":"Track it at https://acme.example/track, thanks","lines":[`+
		strings.Join(lines, ",")+`]}`, conversation)
}

// BenchmarkSmall is what the gate adds to a filing that has no messages.
func BenchmarkSmall(b *testing.B) {
	notes := "{" + fill(2900, ",", func(i int) string { return fmt.Sprintf(`"field%d":"%s"`, i, strings.Repeat("review-17 ", 29)[:285]) }) + "}"
	said := messages{trace.Text(trace.RoleUser, "I'd like annual leave from 2026-11-02 to 2026-11-06, for a family visit.")}
	b.Run("no-words", func(b *testing.B) { run(b, notes, nil) })
	b.Run("long-values", func(b *testing.B) { run(b, notes, said) })
	b.Run("said-values", func(b *testing.B) {
		run(b, `{"type":"Annual","start":"2026-11-02","end":"2026-11-06","days":5,"reason":"family visit"}`, said)
	})
}

// BenchmarkThreeMessages traces an everyday filing, and then the ten long texts that bench/ files.
func BenchmarkThreeMessages(b *testing.B) {
	b.Run("refund", func(b *testing.B) {
		run(b, `{"order":"ORD-5521","amount":45.5,"reason":"arrived broken"}`, messages{
			user("My lamp from order ORD-5521 arrived broken. Could you refund the $45.50?"),
			result("get_order", `{"id":"ORD-5521"}`, `{"id":"ORD-5521","item":"Desk lamp","total":45.5,"status":"delivered"}`),
			user("Yes, go ahead"),
		})
	})
	b.Run("long-texts", func(b *testing.B) {
		text := strings.Repeat("review-1017 ", 40)[:285]
		run(b, "{"+fill(2900, ",", func(i int) string { return fmt.Sprintf(`"field%d":%q`, i, text) })+"}", messages{
			user("Please note this down: " + text), result("search", `{"query":"notes"}`, `{"note":"`+text+`"}`), user("Yes, go ahead"),
		})
	})
}

// BenchmarkFirstTrace times the first trace of a new process, which has to load English. A Lambda pays that once.
func BenchmarkFirstTrace(b *testing.B) {
	const inChild = "DOCKET_BENCH_FIRST_TRACE"
	if os.Getenv(inChild) != "" {
		start := time.Now()
		traceOf(`{"amount":12}`, user("Please refund the $12"))
		fmt.Fprint(os.Stderr, int64(time.Since(start)))
		return
	}
	var took []int
	for b.Loop() {
		var printed strings.Builder
		child := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkFirstTrace$", "-test.benchtime=1x")
		child.Env, child.Stderr = append(os.Environ(), inChild+"=1"), &printed
		ran := child.Run()
		nanoseconds, err := strconv.Atoi(printed.String())
		if err = errors.Join(ran, err); err != nil {
			b.Fatal(err)
		}
		took = append(took, nanoseconds)
	}
	slices.Sort(took)
	b.ReportMetric(float64(took[len(took)/2]), "ns/op")
}

// BenchmarkLongResults traces two values against 1.3 MB of rows, as the long filing of bench/ does.
func BenchmarkLongResults(b *testing.B) {
	var conversation messages
	for page := range 50 {
		conversation = append(conversation, result("get_order", "{}", "["+fill(26_000, ",", func(i int) string {
			return fmt.Sprintf(`{"id":"ORD-%d","customer":"Customer %[1]d","status":"delivered","total":%d.50,"placed":"2026-04-%02d","note":"Left with a neighbour"}`, 100_000+page*200+i, 100+i, 1+i%28)
		})+"]"))
	}
	run(b, `{"amount":12,"order":"ORD-100007"}`, append(conversation, user("Tip the driver $12")))
}

// A shape makes a conversation of a given size, with a sixteenth as much in the call's arguments.
type shape func(size int) (args string, conversation messages)

func repeated(piece, value string) shape {
	return func(size int) (string, messages) {
		long := affidavit.Text(strings.Repeat(piece, size/32/len(piece))).String()
		return `{"long":` + long + `,"v":[` + fill(size/32, ",", func(int) string { return value }) + `]}`,
			messages{user(strings.Repeat(piece, size/2/len(piece))), email(strings.Repeat(piece, size/2/len(piece)))}
	}
}

var hardShapes = map[string]shape{
	"digits": repeated("7", "7"), "one-word": repeated("a", `"a"`), "words": repeated("a ", `"a a"`), "ones": repeated("1 ", "1"), "list": repeated("1,", "1"),
	"dashes": repeated("1-", `"1-1"`), "signs": repeated(`(-"'`, `"-"`), "negations": repeated("not a b c d e f g h i j k l m n o p 1, ", `"p"`),
	"times": repeated("May 5 1pm ", `"2026-05-05T13:00"`), "number-words": repeated("one hundred ", "100"), "chinese": repeated("北京五万", `"北京"`),
	"accents": repeated("Éé ", `"éé"`), "links": repeated("a.bc/d ", `"see a.bc/d"`), "quoted-lines": repeated(">a\nb\n", `"b"`), "offsets": repeated("day after ", `"2026-05-05"`),
	"near-ids": func(size int) (string, messages) {
		ids := func(size int, format string) string {
			return "[" + fill(size, ",", func(i int) string { return fmt.Sprintf(format, i) }) + "]"
		}
		return `{"v":` + ids(size/16, `"INV-%07dX"`) + `}`, messages{result("get_order", "{}", ids(size, `"INV-%07d"`))}
	},
	"near-phones": func(size int) (string, messages) {
		return `{"v":[` + each(size/256, ",", `"+4477009%d"`) + `]}`, messages{result("get_order", "{}", "["+each(size/16, ",", `"0161 4%d"`)+"]")}
	},
	"nested-phrases": func(size int) (string, messages) {
		return `{"v":[` + fill(size/16, ",", func(i int) string { return `"a` + strings.Repeat(" a", i) + `"` }) + `]}`,
			messages{user(strings.Repeat("a ", size/4)), result("get_order", `"`+strings.Repeat("a ", size/4)+`"`, "1")}
	},
	"deep-json": func(size int) (string, messages) {
		deep := strings.Repeat(`{"k":[`, 2000) + "1234" + strings.Repeat("]}", 2000)
		return `{"v":` + strings.Repeat("[", 30) + fill(size/16, ",", func(int) string { return "1234" }) + strings.Repeat("]", 30) + `}`,
			messages{result("get_order", "{}", "["+fill(size, ",", func(int) string { return deep })+"]")}
	},
	"long-key": func(size int) (string, messages) {
		under := func(size int) string {
			return `{"` + strings.Repeat("k", size/2) + `":[` + fill(size/2, ",", func(i int) string { return fmt.Sprint(i % 200) }) + `]}`
		}
		return under(size / 16), messages{result("get_order", "{}", under(size))}
	},
	"dense-words": func(size int) (string, messages) { return `{"v":7}`, messages{user(strings.Repeat("1,", size/2))} },
	"many-fields": func(size int) (string, messages) {
		return "{" + fill(size/16, ",", func(i int) string { return fmt.Sprintf(`"f%d":%d`, i, i) }) + "}", messages{user(fill(size, "; ", func(i int) string { return fmt.Sprint(i) }))}
	},
	"tiny-messages": func(size int) (args string, conversation messages) {
		for i := range size / 32 {
			conversation = append(conversation, trace.Text(trace.RoleUser, fmt.Sprint(i)))
		}
		return `{"v":[` + fill(size/16, ",", func(i int) string { return fmt.Sprint(i) }) + `]}`, conversation
	},
}

// BenchmarkGrowth runs each hard shape at an eighth of the limits and at the limits: 2 MB of messages, and 128 KB of arguments.
func BenchmarkGrowth(b *testing.B) {
	for name, build := range hardShapes {
		for _, size := range []int{256 << 10, 2 << 20} {
			b.Run(fmt.Sprintf("%s/%dKB", name, size>>10), func(b *testing.B) {
				args, conversation := build(size)
				run(b, args, conversation)
			})
		}
	}
}

// BenchmarkStands checks a value against an utterance of 2 MB in which every other line is quoted.
func BenchmarkStands(b *testing.B) {
	utterance := strings.Repeat(">a\nnot b\n", 2<<20/9)
	b.ReportAllocs()
	for b.Loop() {
		if read().Stands(utterance, affidavit.Text("b")) {
			b.Fatal("a negated value stands")
		}
	}
}
