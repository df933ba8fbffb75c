package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/docket/docket/internal/cli"
)

func TestTheDemoPlaysOneReviewAndLeavesNothingBehind(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	var printed, complaints strings.Builder
	if status := cli.Run(t.Context(), []string{"demo"}, nil, &printed, &complaints); status != 0 || complaints.Len() > 0 {
		t.Fatalf("it exited %d:\n%s", status, &complaints)
	}
	rest := printed.String()
	for _, want := range []string{"Refund [400] on [ORD-17]", "Conversation", "Inferred", "amount 400 → 350", "decision-not-pending", "Refunded 350"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order:\n%s", want, &printed)
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
