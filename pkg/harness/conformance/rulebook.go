package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/internal/value/schemas"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

const (
	fixtureFolder = "conformance/fixtures"
	manifestFile  = fixtureFolder + "/MANIFEST.json"
)

type rulebook struct {
	files     fs.FS
	version   string
	documents []listing

	fixture, vector, entry, card, draft schemas.Schema
}

type listing struct {
	ID   string `json:"id"`
	File string `json:"file"`
}

func openRulebook(files fs.FS) (*rulebook, error) {
	data, err := schemas.ReadFile(files, manifestFile)
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Conformance struct {
			ProtocolVersion string    `json:"protocolVersion"`
			Fixtures        []listing `json:"fixtures"`
		} `json:"conformance"`
	}
	if err := wire.Unmarshal(data, &manifest); err != nil {
		return nil, fmt.Errorf("%s: %s", manifestFile, wire.Explain(err))
	}
	section := manifest.Conformance
	if len(section.Fixtures) == 0 {
		return nil, fmt.Errorf("%s lists nothing under conformance.fixtures", manifestFile)
	}
	book := &rulebook{files: files, version: cmp.Or(section.ProtocolVersion, affidavit.ProtocolVersion), documents: section.Fixtures}
	for _, schema := range []struct {
		into *schemas.Schema
		name string
	}{
		{&book.fixture, "conformance/fixture.schema.json#/$defs/conformanceFixture"},
		{&book.vector, "conformance/canonical-vector.schema.json"},
		{&book.entry, schemas.Wire + "docket-entry.schema.json"},
		{&book.card, schemas.Wire + "evidence-card-request.schema.json"},
		{&book.draft, schemas.Wire + "draft.schema.json"},
	} {
		if *schema.into, err = schemas.Load(files, schema.name); err != nil {
			return nil, err
		}
	}
	return book, nil
}

// A notATest is a document that is not run at all, because it could only pass by accident.
type notATest struct{ error }

func (b *rulebook) run(ctx context.Context, listed listing, store docket.Store) Result {
	started := time.Now()
	diff, err := b.runDocument(ctx, listed, store)
	result := Result{ID: listed.ID, Outcome: Pass, Diff: diff, DurationMs: time.Since(started).Milliseconds()}
	_, invalid := errors.AsType[notATest](err)
	switch {
	case invalid:
		result.Outcome, result.Reason = Fail, err.Error()
	case err != nil:
		result.Outcome, result.Reason = Error, err.Error()
	case len(diff) > 0:
		result.Outcome = Fail
	}
	return result
}

func (b *rulebook) runDocument(ctx context.Context, listed listing, store docket.Store) (diff differences, err error) {
	defer func() {
		// A store under test may crash, and the other documents still count.
		if crash := recover(); crash != nil {
			err = fmt.Errorf("panic: %v", crash)
		}
	}()
	data, err := schemas.ReadFile(b.files, path.Join(fixtureFolder, listed.File))
	if err != nil {
		return nil, err
	}
	document, err := affidavit.ParseValue(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", listed.File, err)
	}
	if id := member(document, "id"); id != affidavit.Text(listed.ID) {
		return nil, notATest{fmt.Errorf("%s has the id %s", listed.File, id)}
	}
	if strings.HasPrefix(listed.ID, "canonical/") {
		return b.runVector(document)
	}
	return b.runFixture(ctx, document, store)
}
