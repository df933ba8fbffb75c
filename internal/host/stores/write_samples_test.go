package stores_test

import (
	"bytes"
	"context"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/cryptotest"

	"github.com/docket/docket/internal/host/stores"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

var writeSamples = flag.String("write-samples", "", "the folder to write samples of today's format into, such as testdata/format-3")

// A notingStore remembers its documents, since no method lists every folder.
type notingStore struct {
	*memstore.Store
	documents map[docket.DocumentKey]docket.Document
}

func (s notingStore) PutDocument(ctx context.Context, d docket.Document) error {
	s.documents[d.DocumentKey] = d
	return s.Store.PutDocument(ctx, d)
}

func (s notingStore) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	s.documents[next.DocumentKey] = next
	return s.Store.SwapDocument(ctx, read, next)
}

// story returns what tellStory stores, with the same write tokens each time.
func story(t *testing.T) (records []*docket.Record, documents []docket.Document) {
	store := notingStore{memstore.New(), map[docket.DocumentKey]docket.Document{}}
	t.Run("story", func(t *testing.T) {
		cryptotest.SetGlobalRandom(t, 2)
		tellStory(t, storyClerk(t, store))
	})
	return everyRecord(t, store), slices.Collect(maps.Values(store.documents))
}

func everyRecord(t *testing.T, store docket.Store) []*docket.Record {
	records, _, err := store.List(t.Context(), docket.Query{TenantID: "acme"})
	check(t, err)
	return records
}

func recordLines(t *testing.T, records []*docket.Record) (lines []byte) {
	for _, r := range records {
		line, err := r.MarshalBinary()
		check(t, err)
		lines = append(append(lines, line...), '\n')
	}
	return lines
}

func samples(t *testing.T) map[string][]byte {
	records, documents := story(t)
	files := map[string][]byte{"records.jsonl": recordLines(t, records)}
	for kind, name := range sampleFiles {
		url := kind.URL(t)
		store := mustOpen(t, stores.Open, url)
		for _, r := range records {
			_, err := store.Create(t.Context(), r)
			check(t, err)
		}
		for _, d := range documents {
			check(t, store.PutDocument(t.Context(), d))
		}
		if kind == eachstore.DynamoDB {
			files[name] = dumpItems(t, url)
		} else {
			files[name] = dumpSQL(t, kind, url)
		}
	}
	return files
}

func TestSamplesComeOutTheSameEachTime(t *testing.T) {
	first, second := samples(t), samples(t)
	for name, content := range first {
		if !bytes.Equal(content, second[name]) {
			t.Errorf("%s differs between two runs", name)
		}
		if *writeSamples != "" && !t.Failed() {
			check(t, os.MkdirAll(*writeSamples, 0o755))
			check(t, os.WriteFile(filepath.Join(*writeSamples, name), content, 0o644))
		}
	}
}
