// Package phrase finds any number of phrases in one pass over a text, by the method of
// Aho and Corasick. Its links are worked out when they are first needed, since most never are.
package phrase

// A State is a prefix of some phrase. The zero State is the empty prefix.
type State int32

// A Set holds phrases, as sequences of symbols that are not empty. Add them all before the first Step.
type Set struct {
	nodes []node
	edges map[edge]State
	// starts is a filter that spares most words of a text a look in edges.
	starts [16]uint64
}

type edge struct {
	from   State
	symbol string
}

type node struct {
	edge
	length int32
	// fallback is the longest proper suffix that is a State, and match the longest that is a phrase.
	fallback, match State
	// last is the latest of the States that follow this one, and forks says that there are others. Most have one.
	last          State
	phrase, forks bool
}

const unknown State = -1

func startBit(symbol string) (word int, bit uint64) {
	hash := (uint(symbol[0])*31+uint(symbol[len(symbol)-1]))*31 + uint(len(symbol))
	return int(hash / 64 % 16), 1 << (hash % 64)
}

// Empty reports whether the set has no phrase.
func (s *Set) Empty() bool { return len(s.nodes) == 0 }

// Reset removes every phrase. It keeps the memory of a small set.
func (s *Set) Reset() {
	const mostKept = 1 << 10
	if len(s.nodes) > mostKept {
		s.nodes, s.edges = nil, nil
	}
	clear(s.nodes)
	clear(s.edges)
	*s = Set{nodes: s.nodes[:0], edges: s.edges}
}

// Extend returns the prefix that is from and then symbol.
func (s *Set) Extend(from State, symbol string) State {
	if s.edges == nil {
		s.edges = map[edge]State{}
	}
	if s.Empty() {
		s.nodes = append(s.nodes, node{})
	}
	to := s.next(from, symbol)
	if to == 0 {
		to = State(len(s.nodes))
		s.nodes = append(s.nodes, node{edge: edge{from, symbol}, length: s.nodes[from].length + 1, fallback: unknown, match: unknown})
		// Only a State that forks needs the map, and only for the States before its last.
		n := &s.nodes[from]
		if n.forks = n.last != 0; n.forks {
			s.edges[s.nodes[n.last].edge] = n.last
		}
		n.last = to
	}
	if word, bit := startBit(symbol); from == 0 {
		s.starts[word] |= bit
	}
	return to
}

// End makes a prefix a phrase.
func (s *Set) End(at State) { s.nodes[at].phrase = true }

// Length returns how many symbols a prefix has.
func (s *Set) Length(at State) int { return int(s.nodes[at].length) }

// Step returns the longest prefix that the text ends in, once symbol has followed from.
func (s *Set) Step(from State, symbol string) State {
	for ; from != 0; from = s.fallback(from) {
		if to := s.next(from, symbol); to != 0 {
			return to
		}
	}
	if !s.MayStart(symbol) {
		return 0
	}
	return s.next(0, symbol)
}

func (s *Set) next(from State, symbol string) State {
	switch n := &s.nodes[from]; {
	case s.nodes[n.last].symbol == symbol:
		return n.last
	case n.forks:
		return s.edges[edge{from, symbol}]
	default:
		return 0
	}
}

// MayStart is true of each symbol that starts a phrase, and of few others.
func (s *Set) MayStart(symbol string) bool {
	word, bit := startBit(symbol)
	return s.starts[word]&bit != 0
}

func (s *Set) fallback(at State) State {
	n := &s.nodes[at]
	if n.fallback == unknown {
		if n.fallback = 0; n.from != 0 {
			n.fallback = s.Step(s.fallback(n.from), n.symbol)
		}
	}
	return n.fallback
}

// Longest returns the longest phrase that a prefix ends in, or zero.
func (s *Set) Longest(at State) State {
	if at == 0 || s.nodes[at].phrase {
		return at
	}
	return s.Shorter(at)
}

// Shorter is Longest, but for the prefix itself.
func (s *Set) Shorter(at State) State {
	if s.nodes[at].match == unknown {
		s.nodes[at].match = s.Longest(s.fallback(at))
	}
	return s.nodes[at].match
}
