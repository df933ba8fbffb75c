package wire

import (
	"math"
	"reflect"
)

const (
	worstEscape = len(`\u0000`)
	// worstScalar is more than a number, a time or a null takes, and than a field's name with its punctuation.
	worstScalar = 48
)

// Fits reports whether Marshal would encode v in maxBytes. Most values are far below
// their limit, which a generous estimate shows in a fraction of the time. A type in v that
// encodes itself must write no more than its strings, escaped, and a scalar for each field.
func Fits(v any, maxBytes int) (fits bool, err error) {
	if overestimate(reflect.ValueOf(v)) <= float64(maxBytes) {
		return true, nil
	}
	err = Borrow(v, func(encoded []byte) { fits = len(encoded) <= maxBytes })
	return fits, err
}

func overestimate(v reflect.Value) float64 {
	size := float64(worstScalar)
	switch v.Kind() {
	case reflect.String:
		size += float64(worstEscape * v.Len())
	case reflect.Float32, reflect.Float64:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return math.Inf(1) // JSON has no such number, and encoding says so.
		}
	case reflect.Pointer, reflect.Interface:
		size = overestimate(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			size += worstScalar + overestimate(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			size += overestimate(v.Index(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			size += overestimate(entry.Key()) + overestimate(entry.Value())
		}
	default:
	}
	return size
}
