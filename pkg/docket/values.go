package docket

import (
	"errors"
	"maps"

	"github.com/docket/docket/internal/text/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// Values returns the arguments of the write by name, amendments applied, with
// trace.Hidden in place of each sensitive value.
func (r *Record) Values() map[string]affidavit.Value { return r.valuesOf(r.Accepted()) }

func (r *Record) valuesOf(a *affidavit.Affidavit) map[string]affidavit.Value {
	values := a.Values()
	for _, spec := range r.Fields {
		if spec.Marker {
			delete(values, spec.Name)
		}
	}
	return values
}

// RevealedValues is Values with the sensitive values put back. It is for the executor alone.
func (r *Record) RevealedValues() (map[string]affidavit.Value, error) {
	if len(r.Secrets) == 0 {
		return r.Values(), nil
	}
	if r.Erased {
		return nil, errors.New("the sensitive values have been erased")
	}
	revealed, err := pointer.Set(affidavit.Object(r.Values()), r.Secrets)
	return maps.Collect(revealed.Members()), err
}
