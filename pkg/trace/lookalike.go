package trace

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/near"
)

// longestID is the length past which text is no identifier that a model would copy by mistake.
const longestID = 256

// identifiers holds each id, account and address of the users' words and the results once.
type identifiers struct {
	sightings []identifier
	seen      map[string]struct{}
	// shortest is the length of the shortest value that is to be compared with them.
	shortest int
	// shared has a bit for each character that all the suspected ids of the call have. An id that lacks
	// three of these is like none of them, and is not kept. If nothing is suspected, every bit is set.
	shared uint64
}

type identifier struct {
	folded string
	sighting
}

func isID(form mention.Form, text string, key *term) bool {
	switch form {
	case mention.Email, mention.Account:
		return true
	case mention.Digits:
		return len(text) >= 6 || key.isID
	case mention.Identifier:
		isPath := slices.ContainsFunc(key.nouns, func(word string) bool {
			return slices.Contains([]string{"path", "file", "filename", "dir", "directory", "folder"}, word)
		})
		return key.isID || !isPath && strings.ContainsAny(text, "0123456789")
	}
	return false
}

func namesID(key string) bool { return words.NamesID(key[:min(len(key), longestKey)]) }

func compact(folded string) string {
	kept := make([]byte, 0, 64)
	for _, c := range []byte(folded) {
		if c != '-' && c != '(' && c != ')' && c != '+' {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// suspect has the search collect the identifiers that v may turn out to be a garbled copy of.
func (s *search) suspect(v *sought, folded string) {
	if id := compact(folded); len(id) >= 3 && len(id) <= longestID {
		v.id, s.kinds = id, s.kinds|mention.Name
		first(&s.known.shortest, len(id))
	}
}

// expectSlips guesses from the bytes of the conversation which ids of the call will be found nowhere.
// A wrong guess costs only time: findLookalikes then reads the conversation again.
func (s *search) expectSlips() {
	const mostSearched = 16
	searched := 0
	for _, l := range s.leaves {
		if l.sought == nil || l.id == "" {
			continue
		}
		holdsID := func(m Message) bool { return m.Role != RoleAssistant && bytes.Contains(m.Content, []byte(l.text)) }
		if searched++; searched > mostSearched || !slices.ContainsFunc(s.Messages, holdsID) {
			s.known.shared &= l.traits()
		}
	}
}

// charactersOf has a bit for each ASCII letter of a text, in either case, and for each digit.
func charactersOf(text string) (characters uint64) {
	for _, c := range []byte(text) {
		if '0' <= c && c <= '9' {
			characters |= 1 << (c - '0')
		} else if c |= 0x20; 'a' <= c && c <= 'z' {
			characters |= 1 << (10 + c - 'a')
		}
	}
	return characters
}

// traits returns the set of an id's characters, of which a lookalike lacks at most two. An id of digits
// alone has none, because a country code or rounding can change more than two of them.
func (v *sought) traits() uint64 {
	if strings.HasPrefix(v.text, "+") || strings.Trim(v.id, "0123456789") == "" {
		return 0
	}
	return charactersOf(v.id)
}

// wants reports whether a text could be, or hold, an id that a suspected one is a garbled copy of.
func (known *identifiers) wants(text string) bool {
	return known.shared != math.MaxUint64 && bits.OnesCount64(known.shared&^charactersOf(text)) <= 2
}

func (s *search) noteIdentifier(v mention.Value) {
	if v.Form < mention.Identifier && v.Form != mention.Digits || v.Form > mention.Email || s.at.voice != person && !s.isResult() {
		return
	}
	folded := v.Text
	if v.To > 0 {
		folded = s.text.Folded(v.Span)
	}
	fits := len(folded) >= max(s.known.shortest-2, 3) && len(folded) <= longestID && (v.Form != mention.Digits || len(folded) > 3)
	if !fits || !s.known.wants(folded) || s.Messages[s.at.message].Role == RoleSystem {
		return
	}
	if s.known.seen[folded] = struct{}{}; len(s.known.seen) > len(s.known.sightings) {
		s.known.sightings = append(s.known.sightings, identifier{folded, s.sighting(mention.Value{Span: v.Span})})
	}
}

// findLookalikes compares the identifiers that were found nowhere with those that were.
func (s *search) findLookalikes() {
	var suspects []*leaf
	shared := s.known.shared
	for i := range s.leaves {
		if l := &s.leaves[i]; l.sought != nil && l.id != "" && l.origin == Model && l.negated == nil && l.mismatch == nil && !l.isDefault {
			suspects, shared = append(suspects, l), shared&l.traits()
		}
	}
	if len(suspects) == 0 {
		return
	}
	if shared != s.known.shared {
		again := newSearch(s.Conversation, s.trust)
		defer again.release()
		again.kinds, again.known.shortest, again.known.shared = s.kinds, s.known.shortest, shared
		again.readConversation()
		s.known.sightings = again.known.sightings
	}
	texts := make([]string, len(s.known.sightings))
	for i, known := range s.known.sightings {
		texts[i] = compact(known.folded)
	}
	index, inRow, byDouble := near.New(texts, len(suspects)), map[position][]int{}, map[float64]int{}
	// inRow lists the ids of each row that holds some value of the call.
	for _, l := range s.leaves {
		for row := range l.rows() {
			inRow[row.position] = nil
		}
	}
	for i, known := range s.known.sightings {
		if row := known.path.parent; row != nil {
			if ids, wanted := inRow[row.position]; wanted && len(ids) < mostHolders {
				inRow[row.position] = append(ids, i)
			}
		}
		if double, isLong := asDouble(texts[i]); isLong {
			byDouble[double] = i + 1
		}
	}
	families := map[string][]*leaf{}
	for _, siblings := range s.families() {
		families[siblings[0].parent] = siblings[:min(len(siblings), mostHolders)]
	}
	for _, l := range suspects {
		// A result that only hands the value back is not something that it could be mistaken for.
		itself := func(i int) bool {
			return texts[i] == l.id && (l.echoed || strings.EqualFold(s.known.sightings[i].words(), l.text))
		}
		var original int
		if double, isLong := asDouble(l.id); isLong && byDouble[double] > 0 && !itself(byDouble[double]-1) {
			original = byDouble[double] - 1
		} else if strings.HasPrefix(l.text, "+") {
			original = nearestPhone(l.id, texts, index.Neighbours(l.id), itself)
		} else if original = likeliest(l, families[l.parent], inRow, texts); original < 0 {
			original = index.Nearest(l.id, itself)
		}
		if original >= 0 {
			l.lookalike = &s.known.sightings[original].sighting
		}
	}
}

// asDouble returns what a long id becomes in a program that keeps it as a floating-point number, and loses its last digits.
func asDouble(id string) (double float64, isLong bool) {
	const mostExact = 15
	if len(id) <= mostExact || strings.Trim(id, "0123456789") != "" {
		return 0, false
	}
	double, err := strconv.ParseFloat(id, 64)
	return double, err == nil
}

// nearestPhone compares a number that has a country code by its national digits. It returns -1 if one of the texts is that very number.
func nearestPhone(phone string, texts []string, candidates []int, skip func(int) bool) int {
	const shortest, longestCode = 7, 3
	nearest := -1
	for _, i := range candidates {
		national := strings.TrimLeft(texts[i], "0")
		code := len(phone) - len(national)
		switch {
		case skip(i) || len(national) < shortest || code < -1 || code > longestCode:
		case code > 0 && phone[code:] == national:
			return -1
		case nearest < 0 && (near.Within(phone[max(code, 0):], national) || near.Within(phone, national)):
			nearest = i
		}
	}
	return nearest
}

// likeliest returns the near id whose row holds most of the values beside l, or -1.
func likeliest(l *leaf, siblings []*leaf, inRow map[position][]int, texts []string) int {
	votes, best := map[int]int{}, -1
	for _, beside := range siblings {
		for row, sharedBy := range beside.rows() {
			for _, i := range inRow[row.position] {
				// A value that many rows share says little of which one was meant.
				if texts[i] != l.id && near.Within(l.id, texts[i]) {
					if votes[i] += mostHolders / sharedBy; best < 0 || votes[i] > votes[best] {
						best = i
					}
				}
			}
		}
	}
	return best
}
