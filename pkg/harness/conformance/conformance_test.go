package conformance_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/internal/value/schemas"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/harness/conformance"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func readJSON[T any](path ...string) (v T) {
	err := wire.Unmarshal(must(os.ReadFile(filepath.Join(path...))), &v)
	return must(v, err)
}

func wantValid(t *testing.T, schema string, v any) {
	t.Helper()
	if err := must(schemas.Load(os.DirFS(testenv.Protocol(t)), "conformance/"+schema)).Check(v); err != nil {
		t.Error(err)
	}
}

func wantAllPass(t *testing.T, store docket.Store) *conformance.Report {
	t.Helper()
	report := must(conformance.Run(t.Context(), os.DirFS(testenv.Protocol(t)), store))
	for _, result := range report.Results {
		if result.Outcome != conformance.Pass {
			t.Errorf("%+v", result)
		}
	}
	return report
}

func TestTheWholeRulebookPassesOnEveryStore(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		wantValid(t, "results.schema.json", wantAllPass(t, store))
	})
}

// watched notes where documents and entries were written, and leaves a record out of every other list.
type watched struct {
	docket.Store
	entries   []docket.Key
	documents []docket.DocumentKey
	lagging   bool
}

func (s *watched) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	s.entries = append(s.entries, r.Key())
	return s.Store.Create(ctx, r)
}

func (s *watched) PutDocument(ctx context.Context, d docket.Document) error {
	s.documents = append(s.documents, d.DocumentKey)
	return s.Store.PutDocument(ctx, d)
}

func (s *watched) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	s.documents = append(s.documents, next.DocumentKey)
	return s.Store.SwapDocument(ctx, read, next)
}

func (s *watched) List(ctx context.Context, q docket.Query) ([]*docket.Record, string, error) {
	records, next, err := s.Store.List(ctx, q)
	if s.lagging = !s.lagging; s.lagging && len(records) > 0 {
		records = records[1:]
	}
	return records, next, err
}

func TestRunsOnALaggingStoreTouchNothingAndLeaveNothing(t *testing.T) {
	ctx, inner := t.Context(), memstore.New()
	// Both are overdue, and in the tenant that the fixtures name.
	entry := must(inner.Create(ctx, &docket.Record{Entry: docket.Entry{TenantID: "tenant-a", EntryID: "mine", Status: docket.Pending}}))
	document := docket.Document{DocumentKey: docket.DocumentKey{TenantID: "tenant-a", Folder: "f", Name: "mine"}, ExpiresAt: time.Unix(1, 0)}
	must(0, inner.PutDocument(ctx, document))

	store := &watched{Store: inner}
	wantAllPass(t, store)
	wantAllPass(t, store)

	if must(inner.Get(ctx, entry.Key())) != entry || must(inner.GetDocument(ctx, document.DocumentKey)) == nil {
		t.Error("the run touched what was there")
	}
	if len(store.entries) == 0 || len(store.documents) == 0 {
		t.Error("the run did not go through the store")
	}
	for _, key := range store.entries {
		if _, err := inner.Get(ctx, key); !errors.Is(err, docket.ErrEntryNotFound) {
			t.Errorf("%v was left behind", key)
		}
	}
	for _, key := range store.documents {
		if must(inner.GetDocument(ctx, key)) != nil {
			t.Errorf("%v was left behind", key)
		}
	}
}

type forgetful struct{ docket.Store }

func (forgetful) Update(context.Context, *docket.Record, *docket.Record) (bool, error) {
	return true, nil
}

func TestAStoreThatLosesWritesFails(t *testing.T) {
	report := must(conformance.Run(t.Context(), os.DirFS(testenv.Protocol(t)), forgetful{memstore.New()}))
	if failing := report.Failing(); !slices.Contains(failing, "decide/approve") || report.Summary.Passed != report.Summary.Total-len(failing) {
		t.Errorf("failing: %v, with the summary %+v", failing, report.Summary)
	}
	wantValid(t, "results.schema.json", report)
}

type exemption struct {
	Rule   string `json:"rule"`
	Until  string `json:"until"`
	Reason string `json:"reason"`
}

func TestTheParityManifestEqualsTheRun(t *testing.T) {
	document := readJSON[affidavit.Value](testenv.Root(), "docs", "parity.json")
	wantValid(t, "parity/MANIFEST.schema.json", document)
	type exempting struct {
		Exemptions []exemption `json:"exemptions"`
	}
	var parity struct {
		exempting
		ProtocolTag string `json:"protocolTag"`
		Failing     []struct {
			ID string `json:"id"`
		} `json:"failing"`
		Runtimes []struct {
			UnicodeVersion string `json:"unicodeVersion"`
		} `json:"runtimes"`
	}
	must(0, document.Decode(&parity))
	var claimed []string
	for _, row := range parity.Failing {
		claimed = append(claimed, row.ID)
	}

	report := must(conformance.Run(t.Context(), os.DirFS(testenv.Protocol(t)), memstore.New()))
	if !slices.Equal(claimed, report.Failing()) || parity.ProtocolTag != report.ProtocolTag {
		t.Errorf("the manifest has %v failing at %s, and the run %v at %s", claimed, parity.ProtocolTag, report.Failing(), report.ProtocolTag)
	}
	if want := readJSON[exempting](testenv.Protocol(t), "conformance/lint/coverage-exemptions.json"); !slices.Equal(parity.Exemptions, want.Exemptions) {
		t.Errorf("the manifest exempts %v, and the rulebook %v", parity.Exemptions, want.Exemptions)
	}
	if got := parity.Runtimes[0].UnicodeVersion; got != unicode.Version {
		t.Errorf("the manifest has Unicode %s, and this Go has %s", got, unicode.Version)
	}
}

func TestTheParityManifestNamesRealTests(t *testing.T) {
	manifest := must(os.ReadFile(filepath.Join(testenv.Root(), "docs", "parity.json")))
	cited := regexp.MustCompile(`((?:Test|Benchmark)\w+) in ([\w/]+\.go)`).FindAllStringSubmatch(string(manifest), -1)
	if len(cited) == 0 {
		t.Error("it names none")
	}
	for _, citation := range cited {
		if source, _ := os.ReadFile(filepath.Join(testenv.Root(), citation[2])); !strings.Contains(string(source), "func "+citation[1]+"(") {
			t.Errorf("there is no %s", citation[0])
		}
	}
}
