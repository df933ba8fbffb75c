package supportdesk_test

import (
	"testing"

	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/harness"
)

// This is `docket verify --strict`, run in this folder.
func TestTheFixturesReachEveryPolicy(t *testing.T) {
	c, err := config.Load("docket.yaml")
	if err != nil {
		t.Fatal(err)
	}
	fixtures, err := harness.LoadFixtures("fixtures")
	if err != nil {
		t.Fatal(err)
	}
	harness.Require(t, harness.Suite{Tools: c.Tools, Gate: c.Gate(), Fixtures: fixtures, Policies: c.Policies, Strict: true})
}
