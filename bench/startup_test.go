package bench

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/test/testenv"
)

// BenchmarkStartUp times each binary from its launch to its asking Lambda for
// the first event, on the example config with its three CEL policies.
func BenchmarkStartUp(b *testing.B) {
	asked := make(chan time.Time)
	runtimeAPI := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		asked <- time.Now()
		<-r.Context().Done()
	}))
	defer runtimeAPI.Close()
	env := []string{
		"AWS_LAMBDA_RUNTIME_API=" + strings.TrimPrefix(runtimeAPI.URL, "http://"),
		"AWS_ENDPOINT_URL=" + runtimeAPI.URL, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_REGION=us-east-1", "AWS_ACCESS_KEY_ID=testing", "AWS_SECRET_ACCESS_KEY=testing",
		lambdahost.EnvTable + "=docket",
		lambdahost.EnvConfig + "=" + writeFile(b, "docket.yaml", string(exampleconfig.YAML)),
		lambdahost.EnvAuth + `=[{"issuer":"` + runtimeAPI.URL + `","audience":"docket","tenant":"acme","roles":{"agent":{"scope":"agent"}}}]`,
		lambdahost.EnvPublicURL + "=" + runtimeAPI.URL,
		lambdahost.EnvSocketURL + "=" + runtimeAPI.URL,
	}

	flags := []string{"-tags=lambda.norpc", "-ldflags=-s -w"}
	binaries, took := map[string]string{
		"bare":              build(b, "./bench/barelambda", flags...),
		"file":              build(b, "./functions/file", flags...),
		"decide":            build(b, "./functions/decide", flags...),
		"last-release-file": buildIn(b, testenv.Tool(b, "release/source"), "./functions/file", flags...),
	}, map[string][]time.Duration{}
	// The last release refuses today's example config, so it gets its own.
	releasedConfig := lambdahost.EnvConfig + "=" + testenv.Tool(b, "release/source/internal/exampleconfig/docket.yaml")
	for range 101 {
		for name, binary := range binaries {
			cmd := exec.Command(binary)
			cmd.Env, cmd.Stdout, cmd.Stderr = env, os.Stderr, os.Stderr
			if name == "last-release-file" {
				cmd.Env = append(slices.Clip(env), releasedConfig)
			}
			start := time.Now()
			check(b, cmd.Start())
			select {
			case at := <-asked:
				took[name] = append(took[name], at.Sub(start))
			case <-time.After(time.Minute):
				b.Errorf("%s did not start", name)
			}
			_ = cmd.Process.Kill()
			if _ = cmd.Wait(); b.Failed() {
				return
			}
		}
	}
	bare := percentile(took["bare"], 0.5)
	figures := map[string]float64{"bare-ms": milliseconds(bare)}
	for _, name := range []string{"file", "decide", "last-release-file"} {
		median := percentile(took[name], 0.5)
		figures[name+"-ms"], figures[name+"/bare"] = milliseconds(median), float64(median)/float64(bare)
	}
	report(b, figures)
}
