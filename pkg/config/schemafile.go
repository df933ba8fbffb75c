package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/affidavit"
)

// maxSchemaFileBytes leaves room for the indentation of the largest schema.
const maxSchemaFileBytes = 1 << 20

// readSchemaFile returns null if the file cannot be read, or has a mistake.
func (r *reader) readSchemaFile(n *yamlfile.Node) (document affidavit.Value) {
	name := path.Clean(strings.ReplaceAll(n.Filled().Text(), `\`, "/"))
	if !fs.ValidPath(name) {
		n.Failf("schemaFile must be a relative path inside the config's folder, not %.200q", n.Text())
		return document
	}
	data, err := readInside(r.folder, name)
	if err != nil {
		n.Failf("schemaFile %.200q cannot be read: %v", name, err)
		return document
	}
	if !slices.Contains(r.SchemaFiles, name) {
		r.SchemaFiles = append(r.SchemaFiles, name)
	}
	if extension := path.Ext(name); extension == ".yaml" || extension == ".yml" {
		err = yamlfile.Read(name, data, func(root *yamlfile.Node) { document = r.readSchema(root) })
	} else {
		document, err = r.parseSchemaJSON(name, data)
	}
	if err != nil {
		n.Failf("%s", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return document
}

// readInside follows no link out of the folder, since the folder is all that a deployment carries.
func readInside(folder, name string) ([]byte, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Stat(filepath.FromSlash(name))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failure.Err
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSchemaFileBytes {
		return nil, fmt.Errorf("it must be a file of up to %d bytes", maxSchemaFileBytes)
	}
	return root.ReadFile(filepath.FromSlash(name))
}

func (r *reader) parseSchemaJSON(name string, data []byte) (affidavit.Value, error) {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Bytes that are not text are refused next.
	document, err := affidavit.ParseValue(data)
	if err != nil {
		return document, fmt.Errorf("%s:%d: %w", name, lineOf(data, nil), err)
	}
	var mistakes []error
	for _, fault := range r.schemaFaults(document) {
		mistakes = append(mistakes, fmt.Errorf("%s:%d: %w", name, lineOf(data, &fault.Pointer), toolschema.Faults{fault}))
	}
	if mistakes != nil {
		return affidavit.Value{}, errors.Join(mistakes...)
	}
	return document, nil
}

// lineOf returns the line of what a pointer names, or else of the first fault of syntax.
func lineOf(data []byte, at *string) int {
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	for {
		_, err := decoder.ReadToken()
		offset := decoder.InputOffset()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			offset = min(syntax.ByteOffset, int64(len(data)))
		} else if errors.Is(err, io.EOF) {
			offset = 0
		}
		if err != nil || at != nil && string(decoder.StackPointer()) == *at {
			return 1 + bytes.Count(data[:offset], []byte("\n"))
		}
	}
}
