package storetest_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/docket/storetest"
)

func TestEveryStorePasses(t *testing.T) {
	for _, kind := range eachstore.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			storetest.Run(t, func(t *testing.T) docket.Store { return kind.Open(t) })
		})
	}
}

// A flawedStore is the memory store with one guard removed.
type flawedStore struct {
	docket.Store
	flaw string
}

func (s flawedStore) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	holder, err := s.Store.Create(ctx, r)
	if s.flaw != "create overwrites" || err != nil {
		return holder, err
	}
	_, err = s.Store.Update(ctx, holder, r)
	return r, err
}

func (s flawedStore) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	if stored, err := s.Get(ctx, read.Key()); err == nil {
		if s.flaw == "update ignores the version" && stored.Status == read.Status ||
			s.flaw == "update ignores the status" && stored.Version() == read.Version() ||
			s.flaw == "readdressing has no guard" && !slices.Equal(read.Audience(), next.Audience()) {
			read = stored
		}
	}
	return s.Store.Update(ctx, read, next)
}

func (s flawedStore) Delete(ctx context.Context, read *docket.Record) (bool, error) {
	if stored, err := s.Get(ctx, read.Key()); err == nil && s.flaw == "delete has no guard" {
		read = stored
	}
	return s.Store.Delete(ctx, read)
}

func (s flawedStore) TakeDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	if s.flaw == "take only reads" {
		return s.GetDocument(ctx, key)
	}
	return s.Store.TakeDocument(ctx, key)
}

func (s flawedStore) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	stored, _ := s.GetDocument(ctx, next.DocumentKey)
	if s.flaw == "swap ignores the body" && read != nil || s.flaw == "swap takes empty for missing" && stored != nil && len(stored.Body) == 0 {
		read = stored
	}
	return s.Store.SwapDocument(ctx, read, next)
}

func TestAStoreWithoutAGuardFails(t *testing.T) {
	wantFlawsCaught(t, map[string]string{
		"create overwrites":            "of_racing_creates_one_is_stored",
		"update ignores the version":   "an_update_needs_the_version_that_was_read",
		"update ignores the status":    "an_update_needs_the_status_that_was_read",
		"delete has no guard":          "a_delete_needs_the_version_that_was_read",
		"take only reads":              "of_racing_takes_one_gets_the_document",
		"swap ignores the body":        "of_racing_swaps_one_applies",
		"swap takes empty for missing": "an_empty_document_is_not_a_missing_one",
		"readdressing has no guard":    "readdressing_has_the_guard_of_an_update",
	}, func(flaw string) {
		storetest.Run(t, func(*testing.T) docket.Store { return flawedStore{memstore.New(), flaw} })
	})
}

// A suite fails the test that it is given, so each flawed store runs in a process of its own.
func wantFlawsCaught(t *testing.T, flaws map[string]string, runSuite func(flaw string)) {
	const flawEnv = "STORETEST_FLAW"
	if flaw := os.Getenv(flawEnv); flaw != "" {
		runSuite(flaw)
		return
	}
	for flaw, caughtBy := range flaws {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name()+"/"+caughtBy)
		child.Env = append(os.Environ(), flawEnv+"="+flaw)
		output, err := child.CombinedOutput()
		if err == nil || !strings.Contains(string(output), "--- FAIL: "+t.Name()+"/"+caughtBy) {
			t.Errorf("a store whose %s passed %s:\n%s", flaw, caughtBy, output)
		}
	}
}
