package trace

import (
	"bytes"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"time"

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
	// letters has a bit for each letter that all the suspected ids of the call have. An id that lacks
	// three of these is like none of them, and is not kept. If nothing is suspected, every bit is set.
	letters uint32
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

func namesID(key string) bool {
	words := wordsOf(key)
	return len(words) > 0 && slices.Contains([]string{"id", "ids", "uuid", "identifier", "no", "number", "ref", "reference", "sku", "account", "iban", "phone", "pnr"},
		words[len(words)-1]) && (len(words) > 1 || words[0] != "number")
}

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
func (s *search) expectSlips(leaves []leaf) {
	const mostSearched = 16
	searched := 0
	for _, l := range leaves {
		if l.sought == nil || l.id == "" {
			continue
		}
		holdsID := func(m Message) bool { return m.Role != RoleAssistant && bytes.Contains(m.Content, []byte(l.text)) }
		if searched++; searched > mostSearched || !slices.ContainsFunc(s.Messages, holdsID) {
			s.known.letters &= lettersOf(l.id)
		}
	}
}

// lettersOf has a bit for each ASCII letter of a text, in either case.
func lettersOf(text string) (letters uint32) {
	for _, c := range []byte(text) {
		if c |= 0x20; 'a' <= c && c <= 'z' {
			letters |= 1 << (c - 'a')
		}
	}
	return letters
}

func (known *identifiers) wants(text string) bool {
	return known.letters != math.MaxUint32 && bits.OnesCount32(known.letters&^lettersOf(text)) <= 2
}

// noteIdentifiers keeps the id that a string is, without reading the string. It is false if the string must be read to find its ids.
func (s *search) noteIdentifiers(p passage) bool {
	if !s.known.wants(p.text) {
		return true
	}
	digits, capitals, parted, joined := 0, 0, false, false
	for _, c := range []byte(p.text) {
		digits, capitals = digits+btoi('0' <= c && c <= '9'), capitals+btoi('A' <= c && c <= 'Z')
		parted, joined = parted || c == ' ' || c == ',' || c == '.' || c == ':' || c == '#', joined || c == '-' || c == '_'
	}
	if parted || digits == 0 {
		return digits < 4 && capitals < 2 && !joined
	}
	if s.at, s.kept = p, nil; p.text[0] > '9' || digits == len(p.text) || len(p.text) != len(time.DateOnly) {
		s.noteIdentifier(mention.Value{Key: mention.Key{Text: strings.ToLower(p.text)}, Form: mention.Identifier})
	}
	return true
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
	if s.known.seen == nil {
		s.known.seen = map[string]struct{}{}
	}
	if s.known.seen[folded] = struct{}{}; len(s.known.seen) > len(s.known.sightings) {
		s.known.sightings = append(s.known.sightings, identifier{folded, s.sighting(mention.Value{Span: v.Span})})
	}
}

// findLookalikes compares the identifiers that were found nowhere with those that were.
func (s *search) findLookalikes(leaves []leaf) {
	var suspects []*leaf
	letters := s.known.letters
	for i := range leaves {
		if l := &leaves[i]; l.sought != nil && l.id != "" && l.origin == Model && l.negated == nil && l.mismatch == nil && !l.isDefault {
			suspects, letters = append(suspects, l), letters&lettersOf(l.id)
		}
	}
	if len(suspects) == 0 {
		return
	}
	if letters != s.known.letters {
		again := newSearch(s.Conversation, s.trust)
		defer again.release()
		again.kinds, again.known = s.kinds, identifiers{shortest: s.known.shortest, letters: letters}
		again.scan()
		s.known = again.known
	}
	texts := make([]string, len(s.known.sightings))
	for i, known := range s.known.sightings {
		texts[i] = compact(known.folded)
	}
	index, inRow, byDouble := near.New(texts, len(suspects)), map[place][]int{}, map[float64]int{}
	// inRow lists the ids of each row that holds some value of the call.
	for _, l := range leaves {
		for row := range l.rows() {
			inRow[row.place] = nil
		}
	}
	for i, known := range s.known.sightings {
		if row := known.path.parent; row != nil {
			if ids, wanted := inRow[row.place]; wanted && len(ids) < mostHolders {
				inRow[row.place] = append(ids, i)
			}
		}
		if double, isLong := asDouble(texts[i]); isLong {
			byDouble[double] = i + 1
		}
	}
	families := map[string][]*leaf{}
	for _, siblings := range siblingsOf(leaves) {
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
func likeliest(l *leaf, siblings []*leaf, inRow map[place][]int, texts []string) int {
	votes, best := map[int]int{}, -1
	for _, beside := range siblings {
		for row, sharedBy := range beside.rows() {
			for _, i := range inRow[row.place] {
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

// rows yields each object of a trusted result that held v, and how many did.
func (v *sought) rows() iter.Seq2[*step, int] {
	return func(yield func(*step, int) bool) {
		for i := 0; v != nil && i < len(v.tallies); i++ {
			for _, row := range v.tallies[i].rows {
				if row != nil && !yield(row, len(v.tallies[i].rows)) {
					return
				}
			}
		}
	}
}
