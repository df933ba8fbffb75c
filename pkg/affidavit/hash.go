package affidavit

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math"
	"strconv"
)

// Hash returns the SHA-256 of the canonical form, in lower-case hex.
func (a *Affidavit) Hash() (string, error) {
	canonical, err := a.Canonical()
	if err != nil {
		return "", err
	}
	return sha256Hex(canonical), nil
}

func sha256Hex(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:])
}

// Canonical returns the canonical form of the whole affidavit. It fails only
// on a confidence that is not a finite number.
func (a *Affidavit) Canonical() ([]byte, error) {
	const bytesBesideAValue = 400
	size := bytesBesideAValue
	for i := range a.Fields {
		size += bytesBesideAValue + len(a.Fields[i].Value.text)
	}
	w := canonicalWriter{out: make([]byte, 0, size)}
	w.affidavit(a)
	return w.out, w.err
}

// A canonicalWriter spells out the keys in order, since encoding and then
// sorting them would be half the cost of a filing. A test holds the two ways equal.
type canonicalWriter struct {
	out []byte
	err error
}

func (w *canonicalWriter) affidavit(a *Affidavit) {
	w.raw(`{"aggregateConfidence":`).number(a.AggregateConfidence)
	orNull(w.raw(`,"conversationTurn":`), a.ConversationTurn, w.integer)
	w.raw(`,"createdAt":`).text(a.CreatedAt.String())
	w.raw(`,"emptyFieldCount":`).integer(a.EmptyFieldCount)
	orNull(w.raw(`,"entityId":`), a.EntityID, w.text)
	w.raw(`,"entityType":`).text(a.EntityType)
	list(w.raw(`,"fields":`), a.Fields, w.field)
	w.raw(`,"operationType":`).text(string(a.OperationType))
	orNull(w.raw(`,"populatedConfidence":`), a.PopulatedConfidence, w.number)
	w.raw(`,"protocolVersion":`).text(a.ProtocolVersion)
	w.raw(`}`)
}

func (w *canonicalWriter) field(f Field) {
	w.raw(`{"isMandatory":`).raw(strconv.FormatBool(f.IsMandatory))
	w.raw(`,"kind":`).text(string(f.Kind))
	w.raw(`,"name":`).text(f.Name)
	w.raw(`,"previousValue":`).value(f.PreviousValue)
	w.raw(`,"provenance":{"current":`).tag(f.Provenance.Current)
	list(w.raw(`,"prior":`), f.Provenance.Prior, w.tag)
	w.raw(`},"value":`).value(f.Value)
	w.raw(`}`)
}

func (w *canonicalWriter) tag(t Tag) {
	w.raw(`{"at":`).text(t.At.String())
	orNull(w.raw(`,"binding":`), t.Binding, w.binding)
	w.raw(`,"confidence":`).number(t.Confidence)
	orNull(w.raw(`,"conversationTurn":`), t.ConversationTurn, w.integer)
	orNull(w.raw(`,"note":`), t.Note, w.text)
	w.raw(`,"source":`).text(string(t.Source))
	w.raw(`}`)
}

func (w *canonicalWriter) binding(b Binding) {
	w.raw(`{"kind":`).text(string(b.Kind))
	w.raw(`,"ref":`).value(b.Ref)
	w.raw(`}`)
}

func (w *canonicalWriter) raw(json string) *canonicalWriter {
	w.out = append(w.out, json...)
	return w
}

func (w *canonicalWriter) text(s string) { w.out = appendQuoted(w.out, s) }
func (w *canonicalWriter) value(v Value) { w.out = appendCanonical(w.out, v.String()) }
func (w *canonicalWriter) integer(n int) { w.out = strconv.AppendInt(w.out, int64(n), 10) }

func (w *canonicalWriter) number(f float64) {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		w.err = errors.New("a confidence is not a finite number, so the affidavit has no canonical form")
	case f == 0: // Minus zero too.
		w.raw("0")
	default:
		w.out = strconv.AppendFloat(w.out, f, 'f', -1, 64)
	}
}

func orNull[T any](w *canonicalWriter, v *T, write func(T)) {
	if v == nil {
		w.raw("null")
		return
	}
	write(*v)
}

func list[T any](w *canonicalWriter, items []T, write func(T)) {
	if items == nil {
		w.raw("null")
		return
	}
	w.raw("[")
	for i, item := range items {
		if i > 0 {
			w.raw(",")
		}
		write(item)
	}
	w.raw("]")
}
