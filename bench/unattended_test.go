package bench

import (
	"net/http"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// BenchmarkUnattended takes calls that a Standing Order approves from their filing to their report.
// The last release needs a request for the claim, and today's filing brings its claim token.
func BenchmarkUnattended(b *testing.B) {
	released, today := startBinary(b, testenv.Tool(b, "release/docket")).unattended(false), startDev(b).unattended(true)
	var before, after []float64
	for range 15 {
		was, _ := load(b, 1000, 16, released)
		now, _ := load(b, 1000, 16, today)
		before, after = append(before, was), append(after, now)
	}
	report(b, map[string]float64{"calls/s": percentile(after, 0.5), "against-the-last-release": percentile(after, 0.5) / percentile(before, 0.5)})
}

func (d *dev) unattended(claimsAsItFiles bool) func() error {
	const token = "a-token-of-the-executor"
	agent := d.token("bot", api.RoleAgent)
	return func() error {
		filing := tip()
		if claimsAsItFiles {
			filing.ClaimToken = token
		}
		id, err := d.call(agent, http.MethodPost, "/v1/entries", filing, "entryId")
		if err == nil && !claimsAsItFiles {
			_, err = d.call(agent, http.MethodPost, "/v1/entries/"+id+"/claim", api.ClaimRequest{ClaimToken: token}, "entryId")
		}
		if err == nil {
			_, err = d.call(agent, http.MethodPost, "/v1/entries/"+id+"/report", api.ReportRequest{Outcome: docket.Executed, ClaimToken: token}, "entryId")
		}
		return err
	}
}
