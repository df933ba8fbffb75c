package yamlfile

// IsList reports whether n has items, as anything written in square brackets does.
func (n *Node) IsList() bool { return n.kind == list }
