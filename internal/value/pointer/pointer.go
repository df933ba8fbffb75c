// Package pointer reads and edits exact JSON values by JSON Pointer (RFC 6901).
package pointer

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/pkg/affidavit"
)

// To returns the pointer to a member or an item of what parent points to.
func To(parent, token string) string { return string(jsontext.Pointer(parent).AppendToken(token)) }

// Valid reports whether p points to something below the root.
func Valid(p string) bool { return p != "" && jsontext.Pointer(p).IsValid() }

// Within reports whether p is ancestor, or points to something inside it.
func Within(p, ancestor string) bool { return jsontext.Pointer(ancestor).Contains(jsontext.Pointer(p)) }

// Cut returns the first token of p, and the pointer that goes on from there.
func Cut(p string) (token, rest string) {
	if end := strings.IndexByte(p[min(1, len(p)):], '/'); end >= 0 {
		p, rest = p[:end+1], p[end+1:]
	}
	return jsontext.Pointer(p).LastToken(), rest
}

// Children yields the members of an object or the items of a list, each under its token.
func Children(v affidavit.Value) iter.Seq2[string, affidavit.Value] {
	if v.Type() != affidavit.TypeArray {
		return v.Members()
	}
	return func(yield func(string, affidavit.Value) bool) {
		index := 0
		for item := range v.Items() {
			if !yield(strconv.Itoa(index), item) {
				return
			}
			index++
		}
	}
}

// Leaves yields every value inside v that has no children, given that v is at the pointer at.
func Leaves(at string, v affidavit.Value) iter.Seq2[string, affidavit.Value] {
	return func(yield func(string, affidavit.Value) bool) { walk(at, v, yield) }
}

func walk(at string, v affidavit.Value, yield func(string, affidavit.Value) bool) bool {
	isLeaf := true
	for token, child := range Children(v) {
		if isLeaf = false; !walk(To(at, token), child, yield) {
			return false
		}
	}
	return !isLeaf || yield(at, v)
}

// Get returns what p points to in v.
func Get(v affidavit.Value, p string) (affidavit.Value, bool) {
	if p == "" {
		return v, true
	}
	first, rest := Cut(p)
	for token, child := range Children(v) {
		if token == first {
			return Get(child, rest)
		}
	}
	return affidavit.Value{}, false
}

// Set returns v with values put in, by pointers of which none is within another. Everything
// else keeps its order and its digits. A pointer may end in a new member, or in "-" for a new last item.
func Set(v affidavit.Value, values map[string]affidavit.Value) (affidavit.Value, error) {
	var text bytes.Buffer
	if err := write(&text, "", v, values); err != nil {
		return affidavit.Value{}, err
	}
	return affidavit.ParseValue(text.Bytes())
}

// write spells out v, which is at the pointer at, with edits that are relative to it.
func write(text *bytes.Buffer, at string, v affidavit.Value, edits map[string]affidavit.Value) error {
	if replacement, whole := edits[""]; whole && len(edits) > 1 {
		return fmt.Errorf("%.256q is given both whole and in part", at)
	} else if whole {
		v, edits = replacement, nil
	}
	if len(edits) == 0 {
		text.WriteString(v.String())
		return nil
	}
	byToken := map[string]map[string]affidavit.Value{}
	for p, value := range edits {
		token, rest := Cut(p)
		if byToken[token] == nil {
			byToken[token] = map[string]affidavit.Value{}
		}
		byToken[token][rest] = value
	}
	children, err := childrenWith(at, v, byToken)
	if err != nil {
		return err
	}
	brackets := v.String()
	text.WriteByte(brackets[0])
	for i, child := range children {
		if i > 0 {
			text.WriteByte(',')
		}
		if v.Type() == affidavit.TypeObject {
			text.WriteString(affidavit.Text(child.token).String() + ":")
		}
		if err := write(text, To(at, child.token), child.value, byToken[child.token]); err != nil {
			return err
		}
	}
	text.WriteByte(brackets[len(brackets)-1])
	return nil
}

type child struct {
	token string
	value affidavit.Value
}

// childrenWith returns the children of v, followed by those that the edits add.
func childrenWith(at string, v affidavit.Value, edits map[string]map[string]affidavit.Value) (children []child, err error) {
	present := map[string]bool{}
	for token, value := range Children(v) {
		children, present[token] = append(children, child{token, value}), true
	}
	var added []string
	for token := range edits {
		if !present[token] {
			added = append(added, token)
		}
	}
	slices.Sort(added)
	for _, token := range added {
		_, whole := edits[token][""]
		if !whole || v.Type() != affidavit.TypeObject && (v.Type() != affidavit.TypeArray || token != "-") {
			return nil, fmt.Errorf("there is nothing at %.256q", To(at, token))
		}
		children = append(children, child{token: token})
	}
	return children, nil
}
