package trace

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// bind gives each value of the call its origin. For a value that the person gave, it then asks whether they meant it for this
// argument, and still do. It compares the words around their mention (its cue) with the argument's role, and
// looks for a later mention of another value of the same sort (a rival) that replaced it.
func (s *search) bind(tool string) {
	families := s.families()
	for _, siblings := range families {
		s.giveRoles(siblings, tool)
		for _, l := range siblings {
			l.judge(s.lastWritten)
		}
	}
	b := binding{search: s, claimants: map[claim][]*sought{}}
	for _, siblings := range families {
		for _, l := range siblings {
			if l.origin == Person {
				b.check(l, siblings)
			}
		}
		checkOrder(siblings)
	}
	s.takeBack(tool)
}

// families groups the leaves by their parent object. It leaves out those that cannot be sought, such as booleans.
func (s *search) families() (families [][]*leaf) {
	index := map[string]int{}
	for i := range s.leaves {
		if l := &s.leaves[i]; l.sought != nil {
			at, known := index[l.parent]
			if !known {
				at, families = len(families), append(families, make([]*leaf, 0, min(len(s.leaves)-i, 8)))
				index[l.parent] = at
			}
			families[at] = append(families[at], l)
		}
	}
	return families
}

type binding struct {
	*search
	// claimants holds, for each rival that has been asked about, up to two values of the call that it is a mention of.
	claimants map[claim][]*sought
	// buffer is what rivalsOf last returned.
	buffer []*rival
}

func (b *binding) check(l *leaf, siblings []*leaf) {
	beside := siblings[:min(len(siblings), mostRivals)]
	// Two arguments can share an enum value or a small number. A mention that fits the other argument counts neither for nor against this one.
	if l.misfit != nil && (l.isChoice || l.key.Kind == mention.Number && isSmall(l.text) && l.role.unit != mention.InMoney) &&
		slices.ContainsFunc(beside, func(o *leaf) bool { return o.text == l.text && o.role.fit(l.misfit.cue) == agrees }) {
		if l.misfit = nil; l.latest == nil {
			l.origin, l.source = Model, nil
			return
		}
	}
	rivals := b.rivalsOf(l)
	b.buffer = rivals
	l.namesAlone = !slices.ContainsFunc(beside, func(o *leaf) bool { return o != l && o.isName() && !o.isChoice && o.origin != Model })
	// Drop the doubt about the role if the person also mentioned the value with no role. Keep it if they gave
	// another value for this argument, or if a sibling is misplaced too and the plain mention came first.
	if l.misfit != nil && l.latest != nil && (l.latest.after(&l.misfit.sighting) || !slices.ContainsFunc(beside, func(o *leaf) bool { return o != l && o.misfit != nil })) &&
		!slices.ContainsFunc(rivals, func(r *rival) bool { return !r.negated && l.role.fit(r.cue) == agrees }) {
		l.misfit = nil
	}
	if l.role.isExactSum && l.latest != nil && b.share != nil && b.share.after(&l.latest.sighting) {
		l.changed = b.share
	}
	for _, r := range slices.Backward(rivals) {
		if l.value.Type() == affidavit.TypeString && r.key.Kind == mention.Number && r.overlaps(l.source) && r.end == l.source.end && strings.Contains(l.text, ".") {
			// The person's "1.200" matches the string letter for letter, but they may have meant 1200, and a program reads it as 1.2.
			// Giving the source its other reading raises the doubt Ambiguous.
			isSum, isAmountArgument := r.form == mention.Money, l.role.wrongUnits != 0
			if r.key != l.key && isSum || r.other.Kind != 0 && isAmountArgument {
				if l.source.other = cmp.Or(r.other, r.key); l.source.other == l.key {
					l.source.other = r.key
				}
			}
		}
		if l.changed == nil && l.latest != nil && l.replacedBy(r) && !b.claimed(r, l) {
			l.changed = r
		}
	}
}

// rivalsOf returns the person's mentions that are the same sort of value as l.
func (b *binding) rivalsOf(l *leaf) []*rival {
	rivals := b.buffer[:0]
	for _, option := range l.options {
		for _, said := range sayingsOf(option.tallies) {
			rivals = append(rivals, &rival{saying: *said, key: mention.Key{Text: option.text}})
		}
	}
	if l.options != nil {
		slices.SortStableFunc(rivals, func(a, b *rival) int { return cmp.Or(a.message-b.message, a.start-b.start) })
		return rivals
	}
	for i := range b.rivals {
		if r := &b.rivals[i]; l.isSortOf(r) {
			rivals = append(rivals, r)
		}
	}
	return rivals
}

func (l *leaf) isSortOf(r *rival) bool {
	switch {
	case l.id != "" && l.key.Kind != mention.Number || r.key.Kind&(mention.Name|mention.Code) != 0:
		return l.id != "" && r.form != 0 && outline(l.source.words()) == outline(r.words())
	case l.key.Kind&(mention.Wall|mention.Instant) != 0:
		return r.key.Kind&(mention.Date|mention.Clock) != 0
	case l.key.Kind == mention.ClockUTC:
		return r.key.Kind == mention.Clock
	case l.key.Kind == 0:
		return r.key.Kind == 0 && l.isName() && !namesID(l.name) && strings.ContainsFunc(l.source.words(), unicode.IsUpper)
	}
	return r.key.Kind == l.key.Kind
}

// outline returns what ids of one sort have in common: their letters before the first digit, or else their length. Email addresses are one sort.
func outline(id string) string {
	if strings.Contains(id, "@") {
		return "@"
	}
	if digit := strings.IndexAny(id, "0123456789"); digit >= 0 {
		return strings.ToLower(id[:digit])
	}
	return strconv.Itoa(len(id))
}

// replacedBy reports whether a mention took the place of the person's latest mention of l.
func (l *leaf) replacedBy(r *rival) bool {
	cue := r.cue
	cue.Beyond = false // "Sorry, less than $40" gives no sum, and still takes the last one back.
	own, fit := l.latest, l.role.fit(cue)
	if r.cue.Unit == mention.AsHearsay && r.cue.Corrected > 0 && (r.form == mention.Money) == (own.cue.Unit == mention.InMoney) {
		fit = agrees // "Sorry, my brother got only $450" may well correct a sum.
	}
	if !r.after(&own.sighting) || r.negated || fit == contradicts || r.cue.Replaced || l.repeats(r) {
		return false
	}
	// A limit such as "by ten" is replaced only by another round limit. Choosing the train at 8:07 keeps to the limit.
	if own.cue.Bound && l.key.Kind == mention.Clock && (!r.cue.Bound || r.key.N%(5*60) != 0) {
		return false
	}
	later := r.message > own.message
	corrected := r.cue.Corrected > 0 && (later || r.offset+r.cue.Corrected > own.offset+own.start)
	if own.cue.Replaced {
		return !slices.ContainsFunc(l.role.nouns, func(word string) bool {
			return slices.Contains([]string{"old", "previous", "current", "original", "from"}, word)
		})
	}
	// In "I paid $130, so refund the $22 for the lamp", the person asks for the second sum.
	if l.role.isExactSum && r.cue.Asked && !own.cue.Asked && !r.cue.Added && !l.inList() && (r.cue.Unit == mention.InMoney || r.cue.Unit == 0 && r.form != mention.Account) {
		return true
	}
	// Items of a list are given one after another, and so are the values of several calls.
	if !corrected && (!later || l.inList() || r.cue.Added && fit != agrees && l.key.Kind != mention.Date) {
		return false
	}
	// takenBack means that the rival comes with "actually" or with "no".
	sameSide, takenBack := r.cue.Side == own.cue.Side || fit == agrees, corrected || r.cue.Refused
	switch {
	case l.id != "":
		// "Sorry, it was 38" does not correct the order 19553.
		return corrected && !r.cue.Added && (r.key.Kind != mention.Number || r.form != mention.Money && !strings.Contains(r.key.Text, ".") && 2*len(r.key.Text) > len(l.text))
	case l.key.Kind == mention.Number:
		// "Three tickets" replaces "two tickets" by itself. People mention many sums in passing, so a sum needs a sign of correction.
		if fit == agrees && (takenBack || r.cue.Unit != mention.InMoney) {
			return true
		}
		sameUnit := r.cue.Unit != 0 && r.cue.Unit == own.cue.Unit && (r.cue.Unit != mention.InThings || singular(r.cue.Noun) == singular(own.cue.Noun))
		isBare := r.cue.Unit == 0 && r.cue.Noun == "" && r.form != mention.Account
		return (takenBack || l.isFollowedUpBy(r)) && (sameUnit || isBare)
	case l.key.Kind&timeKinds != 0:
		return l.timeReplacedBy(r, sameSide, corrected)
	case l.options != nil:
		return sameSide || r.cue.Side == 0 && takenBack
	}
	// Any capitalised word may be a name, so a name needs a sign of what it replaces.
	sameRole := fit == agrees && (own.cue.Side != 0 || takenBack)         // "to York", then "to Leeds"
	sameLead := sameSide && !r.cue.Added && r.cue.Lead == own.cue.Lead && // "pay Acme", then "pay Globex"
		(takenBack || own.cue.Framed || r.cue.Lead != "" && r.cue.Prior == own.cue.Prior)
	correctsOnlyName := l.namesAlone && (corrected && r.start-r.cue.Corrected <= len(", to ") || r.cue.Refused && !r.cue.Added) // "sorry, Globex"
	return sameRole || sameLead || correctsOnlyName
}

// timeReplacedBy is replacedBy for a date or a time. A later one replaces it, unless it is plainly about something else.
func (l *leaf) timeReplacedBy(r *rival, sameSide, corrected bool) bool {
	const year = 366
	switch {
	case r.key.Kind == mention.Date && l.key.Kind == mention.Date && l.key.N != 0 && max(r.key.N-l.key.N, l.key.N-r.key.N) > year:
		return corrected // A date so far off is most likely a birthday.
	case sameSide:
		return true
	case l.role.side == 0:
		return r.cue.Side != mention.End // "Back on Sunday" does not move the day of a booking.
	default:
		return corrected || r.cue.Refused || r.key.Kind != mention.Clock && r.cue.Side == 0
	}
}

// isFollowedUpBy reports whether a number of about the same size came in the very next message, before the assistant could ask for anything else.
func (l *leaf) isFollowedUpBy(r *rival) bool {
	own, _ := strconv.ParseFloat(l.text, 64)
	later, _ := strconv.ParseFloat(r.key.Text, 64)
	return r.message == l.latest.message+1 && !r.cue.Added && later <= 2*own && own <= 2*later
}

// inList reports whether l is an item of a list, or a member of such an item.
func (l *leaf) inList() bool {
	isIndex := func(token string) bool { return strings.Trim(token, "0123456789") == "" }
	return isIndex(path.Base(l.pointer)) || isIndex(path.Base(l.parent))
}

// repeats reports whether a mention is only the value again, or a part of it.
func (l *leaf) repeats(r *rival) bool {
	const secondsPerDay = 24 * 60 * 60
	switch {
	case r.key.Kind == 0:
		own, words := strings.ToLower(l.text), strings.ToLower(r.words())
		initials := len(words) <= 3 && words[0] == own[0] && strings.ToUpper(words) == r.words()
		return r.key.Text == "" && (initials || strings.Contains(own, words) || strings.Contains(words, own))
	case l.key.Kind == mention.Clock && strings.HasPrefix(l.text, r.words()+":"):
		return true
	case l.key.Kind&(mention.Wall|mention.Instant) != 0:
		return strings.Contains(l.text, r.key.String()) || r.other.Kind != 0 && strings.Contains(l.text, r.other.String()) || r.key.N == l.key.N/secondsPerDay
	}
	return l.key.Kind != 0 && (r.key == l.key || r.other == l.key) || r.key.Kind != mention.Number && l.key.Kind == mention.Number
}

// A claim is a question about a rival, for a leaf of one JSON type: which values of the call is it a mention of?
type claim struct {
	sighting
	asker affidavit.Type
}

// claimed reports whether a mention is what the person gave for another argument than by. A long text
// claims nothing, or else the model could hide a correction by quoting it in a note.
func (b *binding) claimed(r *rival, by *leaf) bool {
	question := claim{r.sighting, by.value.Type()}
	claimants, known := b.claimants[question]
	// Two are enough, since at most one of them is the leaf that asks.
	for i := 0; !known && i < len(b.leaves) && len(claimants) < 2; i++ {
		l := &b.leaves[i]
		if l.sought == nil || len(l.text) > 2*(r.end-r.start)+32 || r.key.Kind == mention.Number && l.value.Type() != question.asker && l.key.Kind&timeKinds == 0 && l.id == "" {
			continue
		}
		if slices.ContainsFunc(l.tallies, func(t *tally) bool {
			return slices.ContainsFunc(t.said, func(said saying) bool { return said.overlaps(&r.sighting) && l.role.fit(said.cue) != contradicts })
		}) {
			claimants = append(claimants, l.sought)
		}
	}
	b.claimants[question] = claimants
	return slices.ContainsFunc(claimants, func(claimant *sought) bool { return claimant != by.sought })
}

// checkOrder doubts a start that comes after its end. The person gave both dates, so each was meant for the other's place.
func checkOrder(siblings []*leaf) {
	var start, end *leaf
	for _, l := range siblings {
		if l.origin != Person || l.key.Kind&(mention.Date|mention.Wall|mention.Instant) == 0 || l.key.N == 0 {
			continue
		}
		if l.role.side&mention.End != 0 {
			end = l
		} else if l.role.side&(mention.Start|mention.Leave) != 0 {
			start = l
		}
	}
	if start != nil && end != nil && start.key.Kind == end.key.Kind && start.key.N > end.key.N {
		start.misfit, end.misfit = cmp.Or(start.misfit, start.latest), cmp.Or(end.misfit, end.latest)
	}
}
