package release_test

import (
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/rawapi"
)

// The release is left running through the upgrade, as in a rolling deployment.
func TestTheReleaseRefusesWhatTodayWroteAndChangesNothing(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		old := s.start(s.released)
		untouched, rewritten := old.file(rawapi.Refund("400")).Path(), old.file(rawapi.Refund("40000")).Path()
		now := s.start(s.today)
		now.person("bo").Post(rewritten+"/decide", rawapi.Approve).Is(200)
		fresh, pointed := now.file(rawapi.Refund("500")).Path(), now.file(rawapi.Refund("50000")).Path()
		stored, err := s.export(s.today)
		check(t, err)

		old.agent().Get(untouched).Is(200)
		for _, refused := range []rawapi.Reply{
			old.agent().Get(fresh),
			old.agent().Post("/v1/entries", rawapi.Refund("500")),
			old.person("ana").Post(fresh+"/decide", rawapi.Approve),
			old.person("cy").Post(rewritten+"/decide", rawapi.Approve),
			old.agent().Post(pointed+"/withdraw", `{"reason":"a mistake"}`),
			old.agent().Get("/v1/entries"),
		} {
			refused.IsProblem(503, "unavailable")
		}
		if after, err := s.export(s.today); err != nil || after != stored {
			t.Errorf("the records were\n%s\nand are now (%v)\n%s", stored, err, after)
		}

		// Today's binary finds what the release files meanwhile.
		old.file(rawapi.Refund("60000"))
		now.person("di").Get("/v1/inbox").Has("items.#", "3")
		wantRollbackToMeet(t, old)
	})
}

func wantRollbackToMeet(t *testing.T, old service) {
	const cause = "the record has format 3 and this release reads up to 2: upgrade Docket"
	old.person("di").Get("/v1/inbox").IsProblem(503, "unavailable")
	if complaint, err := old.export(old.released); err == nil || !strings.Contains(complaint, cause) {
		t.Errorf("the release's export ended with %v and said %q, want %q", err, complaint, cause)
	}
}
