package wire

import (
	"bytes"
	"errors"
	"regexp"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The limit on a number's digits bounds every exponent but that of a zero.
var vastZero = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?0(\.0+)?[eE][-+]?0*[1-9][0-9]{2}`) })

// checkZeros takes valid JSON. Stored records may hold such a zero, so only input is checked.
func checkZeros(data []byte) error {
	if !mayStartZero(data, "0e") && !mayStartZero(data, "0E") {
		return nil
	}
	for decoder := jsontext.NewDecoder(bytes.NewBuffer(data)); ; {
		kind := decoder.PeekKind()
		token, err := decoder.ReadToken()
		if err != nil {
			return nil //nolint:nilerr // It is the end of the data.
		}
		if kind == '0' && vastZero().MatchString(token.String()) {
			return &json.SemanticError{JSONPointer: decoder.StackPointer(), Err: errors.New("a zero has an exponent of three digits or more; write 0")}
		}
	}
}

// mayStartZero reports whether mark could be the end of a zero and the start of its exponent.
// Most ids in hex have the mark too, and they must not cost a second reading of a long body.
func mayStartZero(data []byte, mark string) bool {
	for {
		before, after, found := bytes.Cut(data, []byte(mark))
		if !found {
			return false
		}
		before = bytes.TrimRight(before, "-0.")
		if len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], ":,[ \t\r\n") {
			return true
		}
		data = after
	}
}
