//go:build unix

package trace_test

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/docket/docket/pkg/trace"
)

// growing makes calls and conversations that both grow in step with n.
var growing = map[string]func(n int) (args string, conversation messages){
	"roles/corrections": func(n int) (args string, conversation messages) {
		for i := range n {
			conversation = append(conversation, assistant("How much?"), user(fmt.Sprintf("Pay $%d from Leeds to York at 5pm, sorry, make it $%d, not 3 nights", 10_000+i, 90_000+i)))
		}
		return `{"payments":[` + each(n, ",", `{"amount":%d,"from":"Leeds","to":"York"}`) + `]}`, conversation
	},
	"roles/one-message": func(n int) (string, messages) {
		return "{" + each(n, ",", `"price%[1]d":%[1]d`) + "}", messages{user(each(n, " ", "The price is $%[1]d, actually %[1]d1 for 2 guests."))}
	},
	"records/rows": func(n int) (string, messages) {
		return `{"lines":[` + each(n, ",", `{"order_id":"ORD-%[1]d","total":%[1]d}`) + `]}`,
			messages{result("get_order", "{}", "["+each(10*n, ",", `{"id":"ORD-%[1]d","total":%[1]d,"status":"open"}`)+"]")}
	},
	"records/lookups": func(n int) (args string, conversation messages) {
		for i := range n {
			id := fmt.Sprintf(`"ORD-%d"`, 10_000+i)
			conversation = append(conversation, result("get_order", `{"id":`+id+`,"note":`+id+`}`, `{"id":`+id+`,"note":"`+fmt.Sprint("n", i)+`","next":"ORD-`+fmt.Sprint(9_999+i)+`"}`))
		}
		return `{"order_ids":[` + each(n, ",", `"ORD-%d"`) + `]}`, conversation
	},
	"records/wide-row": func(n int) (string, messages) {
		return `{"order_id":"ORD-1","part_ids":[` + each(n, ",", `"P-%d"`) + `]}`,
			messages{result("get_order", "{}", `{"id":"ORD-1",`+each(10*n, ",", `"part%[1]d":"P-%[1]d"`)+"}")}
	},
	"records/nested-table": func(n int) (string, messages) {
		return `{"order_ids":[` + each(n, ",", `"ORD-%d"`) + `]}`,
			messages{result("get_order", "{}", `{"page":1,`+each(10*n, ",", `"k%[1]d":{"order":{"id":"ORD-%[1]d","total":5}}`)+"}")}
	},
}

// BenchmarkTenfold reports how many times the processor time and the memory grow when the input grows ten times.
func BenchmarkTenfold(b *testing.B) {
	const usual = 100
	keeping := trace.Trust{Tools: trust.Tools, Records: []trace.RecordSource{{Tool: "get_order"}}}
	for name, build := range growing {
		// cost returns the mean of several traces.
		cost := func(n int) (took time.Duration, allocated uint64) {
			args, conversation := build(n)
			call, traces := trace.Call{Tool: "pay", Args: fields(args)}, 50*usual/n
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for range traces {
				// Two collections empty the pools, so that every trace pays for its own buffers.
				runtime.GC()
				runtime.GC()
				start := cpuTime(b)
				trace.Read(trace.Conversation{Messages: conversation, UserID: "ana", Now: now}, keeping).Trace(call)
				took += cpuTime(b) - start
			}
			runtime.ReadMemStats(&after)
			return took / time.Duration(traces), (after.TotalAlloc - before.TotalAlloc) / uint64(traces)
		}
		b.Run(name, func(b *testing.B) {
			usualTime, usualBytes := cost(usual)
			tenfoldTime, tenfoldBytes := cost(10 * usual)
			b.ReportMetric(float64(tenfoldTime), "ns/op")
			b.ReportMetric(float64(tenfoldTime)/float64(usualTime), "times-the-time")
			b.ReportMetric(float64(tenfoldBytes)/float64(usualBytes), "times-the-memory")
		})
	}
}

// cpuTime returns how long this process has run. A busy machine changes that less than it changes the time on the clock.
func cpuTime(b *testing.B) time.Duration {
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
