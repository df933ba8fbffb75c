package yamlfile

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

type kind int

const (
	null kind = iota
	plain
	quoted
	list
	mapping
)

// A Node is one value in a file. Asked for the wrong shape, it records the
// mistake and returns a zero value, so a caller reads on and checks nothing.
// A key that is left out reads as null.
type Node struct {
	file *file
	line int
	// label is what messages call the node.
	label string

	kind    kind
	text    string
	items   []*Node
	members []member
	// size counts the node and all that is under it.
	size int

	absent, failed bool
}

type member struct{ key, value *Node }

// Line is where n starts, or where its parent does if it was left out.
func (n *Node) Line() int { return n.line }

// Given reports whether n has a value other than null.
func (n *Node) Given() bool { return n.kind != null }

// Written reports whether n is in the file at all, even as null.
func (n *Node) Written() bool { return !n.absent }

// Failf records a mistake at n. Only the first counts: the rest follow from it.
func (n *Node) Failf(format string, args ...any) {
	if !n.failed {
		n.failed = true
		n.file.failf(n.line, format, args...)
	}
}

// Failed reports whether a mistake has been recorded at n.
func (n *Node) Failed() bool { return n.failed }

// IsMapping reports whether n has keys, as anything written in braces does.
func (n *Node) IsMapping() bool { return n.kind == mapping }

func (n *Node) isScalar() bool { return n.kind != list && n.kind != mapping }

func (n *Node) expect(ok bool, shape string) bool {
	if !ok {
		n.Failf("%s must be %s", n.label, shape)
	}
	return ok
}

// Keys checks that n is a mapping with no other keys than these.
func (n *Node) Keys(known ...string) {
	for key := range n.Members() {
		if !slices.Contains(known, key.text) {
			key.Failf("unknown key %.60q; the keys here are %s", key.text, strings.Join(known, ", "))
			n.failed = true // A key that seems to be missing is most likely this one.
		}
	}
}

// Get returns the value of a key of a mapping.
func (n *Node) Get(key string) *Node {
	for _, m := range n.members {
		if m.key.text == key {
			return m.value
		}
	}
	return &Node{file: n.file, line: n.line, label: key, absent: true, failed: n.failed}
}

// Child is Get for a token of a JSON Pointer, which in a list is an index.
func (n *Node) Child(token string) *Node {
	if index, err := strconv.Atoi(token); err == nil && 0 <= index && index < len(n.items) {
		return n.items[index]
	}
	return n.Get(token)
}

// Need is Get for a key that must have a value.
func (n *Node) Need(key string) *Node {
	value := n.Get(key)
	if value.absent {
		value.Failf("%s is missing", key)
	}
	return value.Filled()
}

// Filled refuses a key that is written with nothing after it, for where that
// must not pass for leaving the key out.
func (n *Node) Filled() *Node {
	if !n.absent && n.isScalar() && (n.kind == null || strings.TrimSpace(n.text) == "") {
		n.Failf("%s has no value", n.label)
	}
	return n
}

// Members yields the keys and values of a mapping, in the file's order.
func (n *Node) Members() iter.Seq2[*Node, *Node] {
	n.expect(n.kind == mapping || n.kind == null, "a mapping of keys to values")
	return func(yield func(key, value *Node) bool) {
		for _, m := range n.members {
			if !yield(m.key, m.value) {
				return
			}
		}
	}
}

// Items returns the items of a list.
func (n *Node) Items() []*Node {
	n.expect(n.kind == list || n.kind == null, "a list")
	return n.items
}

// Each reads every item of a list.
func Each[T any](n *Node, read func(*Node) T) (all []T) {
	for _, item := range n.Items() {
		all = append(all, read(item))
	}
	return all
}
