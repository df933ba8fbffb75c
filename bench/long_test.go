package bench

import (
	"fmt"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

const medianParse = `const body = require('fs').readFileSync(process.argv[1], 'utf8');
console.log(Array.from({length: 41}, () => { const t = performance.now(); JSON.parse(body); return performance.now() - t; }).sort((a, b) => a - b)[20]);`

// BenchmarkLongFiling times a filing with 1.3 MB of a trusted tool's results, against Node's JSON.parse of the same body.
func BenchmarkLongFiling(b *testing.B) {
	medianOn := func(d *dev, size int) float64 {
		agent, took := d.token("bot", api.RoleAgent), make([]time.Duration, 41)
		for i := range took {
			body, start := longFiling(b, size), time.Now()
			_, err := d.call(agent, http.MethodPost, "/v1/entries", body, "entryId")
			took[i] = time.Since(start)
			check(b, err)
		}
		return milliseconds(percentile(took, 0.5))
	}
	const size = 1_300_000
	today := startDev(b)
	long, tenth, released := medianOn(today, size), medianOn(today, size/10), medianOn(startBinary(b, testenv.Tool(b, "release/docket")), size)
	printed, err := exec.Command("node", "-e", medianParse, writeFile(b, "body.json", string(longFiling(b, size)))).Output()
	check(b, err)
	parse, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	check(b, err)
	report(b, map[string]float64{"ms": long, "against-parse": long / parse, "last-release-against-parse": released / parse, "against-a-tenth": long / tenth})
}

func longFiling(b *testing.B, size int) []byte {
	filing := tip()
	filing.Args["order"] = affidavit.Text("ORD-100007")
	for order, written := 100_000, 0; written < size; {
		rows := make([]string, 200)
		for i := range rows {
			rows[i] = fmt.Sprintf(`{"id":"ORD-%d","customer":"Customer %[1]d","status":"delivered","total":%d.50,"placed":"2026-04-%02d","note":"Left with a neighbour"}`, order, 100+order%900, 1+order%28)
			order++
		}
		page := "[" + strings.Join(rows, ",") + "]"
		filing.Messages = append(filing.Messages, trace.Message{Role: trace.RoleTool, Tool: "list_orders", Args: []byte(`{}`), Content: []byte(page)})
		written += len(page)
	}
	filing.Messages, filing.Utterance = append(filing.Messages, trace.Text(trace.RoleUser, filing.Utterance)), ""
	body, err := wire.Marshal(filing)
	check(b, err)
	return body
}
