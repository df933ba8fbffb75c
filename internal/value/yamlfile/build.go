package yamlfile

import (
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// maxAliased bounds the values that aliases may add, since a few lines of them can stand for billions.
const maxAliased = 200_000

// A builder turns the parser's tree into Nodes, with aliases and merges resolved.
type builder struct {
	file    *file
	anchors map[string]*Node
	aliased int
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

func (b *builder) build(source ast.Node, label string) *Node {
	n := &Node{file: b.file, line: lineOf(source), label: label, size: 1}
	switch source := source.(type) {
	case *ast.MappingNode:
		b.fillMapping(n, source.Values)
	case *ast.SequenceNode:
		n.kind = list
		for _, value := range source.Values {
			item := b.build(value, "an item of "+label)
			if colon := value.GetToken(); source.IsFlowStyle && splitsAWord(colon) {
				item.Failf("put quotes around the item that starts with %.60q", colon.Prev.Value+":")
			}
			n.items, n.size = append(n.items, item), n.size+item.size
		}
	case *ast.AnchorNode:
		n = b.build(source.Value, label)
		b.anchors[source.Name.GetToken().Value] = n
	case *ast.AliasNode:
		b.fillAlias(n, source.Value.GetToken().Value)
	case *ast.MappingKeyNode:
		return b.build(source.Value, label)
	case *ast.TagNode:
		if n = b.build(source.Value, label); n.expect(n.isScalar(), "text") {
			n.kind = quoted
		}
	case *ast.LiteralNode:
		n.kind, n.text = quoted, source.Value.Value
	default:
		switch t := source.GetToken(); t.Type {
		case token.ImplicitNullType:
		case token.NullType:
			n.text = t.Value
		case token.SingleQuoteType, token.DoubleQuoteType:
			n.kind, n.text = quoted, t.Value
		default:
			n.kind, n.text = plain, t.Value
		}
	}
	return n
}

// splitsAWord spots where the parser has taken the item of {times: [12:30]} for a mapping.
func splitsAWord(colon *token.Token) bool {
	return colon.Type == token.MappingValueType && colon.Next != nil && strings.TrimLeft(colon.Next.Origin, " \t\n") == colon.Next.Origin
}

func (b *builder) fillAlias(n *Node, name string) {
	target := b.anchors[name]
	switch {
	case target == nil:
		n.Failf("no anchor named %.60q comes before this alias", name)
	case b.aliased > maxAliased:
	default:
		n.kind, n.text, n.items, n.members, n.size = target.kind, target.text, target.items, target.members, target.size
		if b.aliased += n.size; b.aliased > maxAliased {
			n.Failf("aliases expand to more than %d values", maxAliased)
		}
	}
}

func (b *builder) fillMapping(n *Node, pairs []*ast.MappingValueNode) {
	n.kind = mapping
	var merged []member
	firstLine := make(map[string]int, len(pairs))
	for _, pair := range pairs {
		if pair.Key.IsMergeKey() {
			value := b.build(pair.Value, "<<")
			merged, n.size = append(merged, value.mergeable()...), n.size+value.size
			continue
		}
		key := b.build(pair.Key, "a key")
		if !key.isScalar() {
			key.Failf("a key must be text")
		}
		if line, repeated := firstLine[key.text]; repeated {
			key.Failf("the key %.60q is already given on line %d", key.text, line)
		}
		firstLine[key.text] = key.line
		value := b.build(pair.Value, key.text)
		if value.kind == null {
			value.line = key.line
		}
		n.members, n.size = append(n.members, member{key, value}), n.size+value.size
	}
	for _, m := range merged {
		if _, overridden := firstLine[m.key.text]; !overridden {
			firstLine[m.key.text] = m.key.line
			n.members = append(n.members, m)
		}
	}
}

// mergeable returns what "<<: n" brings in, the members that win first.
func (n *Node) mergeable() (members []member) {
	sources := []*Node{n}
	if n.kind == list {
		sources = n.items
	}
	for _, source := range sources {
		source.expect(source.kind == mapping, "a mapping")
		members = slices.Concat(members, source.members)
	}
	return members
}
