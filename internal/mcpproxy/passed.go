package mcpproxy

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// passedValues are the distinct keys and values in the arguments of calls that the conversation has dropped.
// Without them, the model could store a value through one tool, and much later read it back
// from a trusted tool, and the card would credit the value to the system.
type passedValues struct {
	seen map[string]bool
	// list holds the same values as JSON, each with a comma before it.
	list []byte
	// overflowed means that some value did not fit. Any result could then be an echo of the model's own words.
	overflowed bool
}

// add takes a call's arguments, which are well-formed JSON.
func (p *passedValues) add(args json.RawMessage) {
	decoder := jsontext.NewDecoder(bytes.NewReader(args))
	for !p.overflowed {
		var err error
		if kind := decoder.PeekKind(); kind == '"' || kind == '0' {
			var value jsontext.Value
			value, err = decoder.ReadValue()
			p.addValue(value)
		} else {
			_, err = decoder.ReadToken()
		}
		if err != nil {
			return // The arguments have ended.
		}
	}
}

func (p *passedValues) addValue(value []byte) {
	switch {
	case len(value) == 0 || p.seen[string(value)]:
	case len(p.list)+len(value) >= maxPassedBytes:
		*p = passedValues{overflowed: true}
	default:
		if p.seen == nil {
			p.seen = map[string]bool{}
		}
		p.seen[string(value)] = true
		p.list = append(append(p.list, ','), value...)
	}
}

// asArguments returns the values as the arguments of one call, or nil if there are none.
func (p *passedValues) asArguments() json.RawMessage {
	if len(p.list) == 0 {
		return nil
	}
	return slices.Concat([]byte(`{"passed":[`), p.list[1:], []byte(`]}`))
}
