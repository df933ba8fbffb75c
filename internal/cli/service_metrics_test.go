package cli_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/rawapi"
)

func TestMetricsCountWhatHappenedAndHoldNothingOfTheUsers(t *testing.T) {
	data := t.TempDir()
	url, stdout, _ := host(t, "dev", "--data", data, "--store", "memory:", "--metrics-addr", "127.0.0.1:0")
	var metricsURL string
	_, _ = stdout.ReadString('\n')
	if _, err := fmt.Fscanf(stdout, "Metrics are at %s\n", &metricsURL); err != nil {
		t.Fatal(err)
	}
	agent := rawapi.Caller{T: t, URL: url, Token: devToken(t, data, "bot-zq", "agent")}
	ana := rawapi.Caller{T: t, URL: url, Token: devToken(t, data, "ana", "reviewer")}
	id := agent.Post("/v1/entries", rawapi.Refund("471.5")).
		Is(http.StatusCreated).Get("entry.entryId")
	ana.Post("/v1/entries/"+id+"/decide", `{"decision": "approve"}`).Is(http.StatusOK)
	for i := range 20 {
		agent.Get(fmt.Sprintf("/zq-%d", i)).Is(http.StatusNotFound)
	}
	agent.Get("/metrics").Is(http.StatusNotFound)

	resp, err := http.Get(metricsURL)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	scraped := string(body)
	for _, want := range []string{
		"docket_filed_total 1\n", "docket_approved_total 1\n", "docket_webhook_failures_total 0\n", "docket_decision_duration_seconds_count 1\n",
		`docket_request_duration_seconds_count{route="POST /v1/entries",status="201"} 1`,
		`docket_request_duration_seconds_count{route="/",status="404"} 21`,
	} {
		if !strings.Contains(scraped, want) {
			t.Errorf("no %q in\n%s", want, scraped)
		}
	}
	for name, meaning := range metric.Meanings {
		if !strings.Contains(scraped, meaning) {
			t.Errorf("%s is not served", name)
		}
	}
	if strings.Contains(scraped, "zq") || strings.Contains(scraped, "issue_refund") || strings.Contains(scraped, id) {
		t.Errorf("a user's text is in\n%s", scraped)
	}
}
