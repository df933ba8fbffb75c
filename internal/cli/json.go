package cli

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/docket/docket/internal/plaintext"
	"github.com/docket/docket/internal/wire"
)

// printableJSON encodes v as one line. Characters that a terminal would act on
// become JSON escapes, which a script reads back unchanged.
func printableJSON(v any) (string, error) {
	encoded, err := wire.Marshal(v)
	if err != nil {
		return "", err
	}
	var line strings.Builder
	for _, r := range string(encoded) {
		if !plaintext.Hidden(r) {
			line.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&line, `\u%04x`, unit)
		}
	}
	return line.String(), nil
}
