// Package conformance runs the Affiant protocol's rulebook through the real
// gate, on any docket.Store. The caller vendors the rulebook; nothing is fetched.
package conformance

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"time"

	"github.com/docket/docket/internal/buildinfo"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// An Outcome is what became of one document.
type Outcome string

// The outcomes. Nothing is ever skipped.
const (
	Pass  Outcome = "pass"
	Fail  Outcome = "fail"  // a stated fact did not hold, or the document is not a valid test
	Error Outcome = "error" // it could not be run, which counts as failing
)

// A Report encodes as the rulebook's run document.
type Report struct {
	SchemaVersion  string            `json:"schemaVersion"`
	Implementation Implementation    `json:"implementation"`
	ProtocolTag    string            `json:"protocolTag"`
	ProducedAt     affidavit.Instant `json:"producedAt"`
	Summary        Summary           `json:"summary"`
	Results        []Result          `json:"results"`
}

// Implementation names what was tested.
type Implementation struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Runtime string `json:"runtime"`
}

// A Summary counts the outcomes of a run.
type Summary struct {
	Total      int   `json:"total"`
	Passed     int   `json:"passed"`
	Failed     int   `json:"failed"`
	Errored    int   `json:"errored"`
	Skipped    int   `json:"skipped"`
	DurationMs int64 `json:"durationMs"`
}

// A Result is the outcome of one fixture or canonical vector.
type Result struct {
	ID      string  `json:"id"`
	Outcome Outcome `json:"outcome"`
	// Diff lists every stated fact that did not hold.
	Diff []Difference `json:"diff,omitzero"`
	// Reason says why the document was not run to its end.
	Reason     string `json:"reason,omitzero"`
	DurationMs int64  `json:"durationMs"`
}

// A Difference is one fact that did not hold, at a path such as entry.status.
type Difference struct {
	At       string          `json:"at"`
	Expected affidavit.Value `json:"expected"`
	Actual   affidavit.Value `json:"actual"`
}

// Failing returns the ids that did not pass, in the manifest's order.
func (r *Report) Failing() (ids []string) {
	for _, result := range r.Results {
		if result.Outcome != Pass {
			ids = append(ids, result.ID)
		}
	}
	return ids
}

// Run runs every document in the conformance section of the rulebook's
// manifest, each through a gate of its own on store. It works in tenants with
// random names and empties them again, so the store may hold other entries.
//
// A failing fixture is not an error. An error means that the rulebook cannot
// be read, or that ctx ended.
func Run(ctx context.Context, rulebook fs.FS, store docket.Store) (*Report, error) {
	if store == nil {
		return nil, errors.New("the store is missing")
	}
	book, err := openRulebook(rulebook)
	if err != nil {
		return nil, fmt.Errorf("not a rulebook: %w", err)
	}
	started := time.Now()
	report := &Report{
		SchemaVersion:  "0.1.0",
		Implementation: Implementation{"docket", buildinfo.Version(), runtime.Version()},
		ProtocolTag:    "v" + book.version,
		ProducedAt:     affidavit.At(started),
	}
	for _, listed := range book.documents {
		report.add(book.run(ctx, listed, store))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	report.Summary.DurationMs = time.Since(started).Milliseconds()
	return report, nil
}

func (r *Report) add(result Result) {
	r.Results = append(r.Results, result)
	r.Summary.Total++
	switch result.Outcome {
	case Pass:
		r.Summary.Passed++
	case Fail:
		r.Summary.Failed++
	case Error:
		r.Summary.Errored++
	}
}
