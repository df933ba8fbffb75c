package client

import (
	"bytes"
	"encoding/json" // Args is the user's type, whose tags and numbers are written for this package.
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/evidence"
)

func encodeArgs(args any) (values map[string]affidavit.Value, err error) {
	encoded, err := json.Marshal(args)
	if err == nil {
		err = json.Unmarshal(encoded, &values)
	}
	if err != nil {
		return nil, fmt.Errorf("%T cannot be a tool's args: %w", args, err)
	}
	return values, nil
}

// withoutPlaceholders leaves out the arguments that hold a sensitive value, whose type only a claim shows.
func withoutPlaceholders(values map[string]affidavit.Value) map[string]affidavit.Value {
	values = maps.Clone(values)
	maps.DeleteFunc(values, func(_ string, v affidavit.Value) bool { return strings.Contains(v.String(), evidence.Hidden) })
	return values
}

// decodeArgs fills a fresh Args. It fails rather than drop a field or round a number.
func decodeArgs[Args any](approved map[string]affidavit.Value) (Args, error) {
	if args, err := decodeAsWritten[Args](approved); err == nil {
		return args, nil
	}
	// An int takes 30, but not 30.0 or 3e1.
	plain, err := affidavit.ParseValue(affidavit.Object(approved).Canonical())
	if err != nil {
		return *new(Args), err
	}
	return decodeAsWritten[Args](maps.Collect(plain.Members()))
}

func decodeAsWritten[Args any](approved map[string]affidavit.Value) (args Args, err error) {
	declared := maps.Clone(approved)
	delete(declared, api.DeletedField) // The service adds it to a delete, so Args need not have it.
	strict := decoderOf(declared)
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(Args)); err != nil {
		return args, err
	}
	if err := decoderOf(approved).Decode(&args); err != nil {
		return args, err
	}

	held, err := encodeArgs(args)
	if err != nil {
		return args, err
	}
	return args, checkMembers(approved, held)
}

func decoderOf(values map[string]affidavit.Value) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewBufferString(affidavit.Object(values).String()))
	decoder.UseNumber()
	return decoder
}

// keepsNumbers reports whether each number in held is the one that was approved in its place.
func keepsNumbers(approved, held affidavit.Value) bool {
	switch held.Type() {
	case affidavit.TypeNumber:
		return held.Equal(approved)
	case affidavit.TypeArray:
		return slices.EqualFunc(slices.Collect(approved.Items()), slices.Collect(held.Items()), keepsNumbers)
	case affidavit.TypeObject:
		return checkMembers(maps.Collect(approved.Members()), maps.Collect(held.Members())) == nil
	}
	return true
}

// checkMembers names an approved member that was rounded or overwritten on its way into held.
// encoding/json ignores case, so it reads both "orderId" and "orderid" into one field.
func checkMembers(approved, held map[string]affidavit.Value) error {
	filledBy := map[string]string{}
	for name, value := range approved {
		field := fieldFor(name, held)
		if other, taken := filledBy[field]; taken {
			return fmt.Errorf("%q and %q would fill the same field", other, name)
		}
		filledBy[field] = name
		if !keepsNumbers(value, held[field]) {
			return fmt.Errorf("field %q would change; a json.Number keeps every digit, and a pointer keeps null", name)
		}
	}
	return nil
}

// fieldFor returns the key of held that encoding/json matches with name.
func fieldFor(name string, held map[string]affidavit.Value) string {
	if _, exact := held[name]; !exact {
		for field := range held {
			if strings.EqualFold(field, name) {
				return field
			}
		}
	}
	return name
}
