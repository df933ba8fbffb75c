package mention

import (
	"cmp"
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A Side is one end of a journey, a transfer or a stretch of time. Sides can be added together into a set.
type Side uint8

// The sides. The first two are those of places and parties, and the rest those of dates and times.
const (
	From Side = 1 << iota
	To
	Leave
	Arrive
	Start
	End
	// Mine and Theirs say whose account something is.
	Mine
	Theirs
)

// A Unit is what a number counts. Units can be added together into a set.
type Unit uint16

// The units.
const (
	InMoney Unit = 1 << iota
	InPeople
	InRooms
	InStars
	InPercent
	InMinutes // or seconds
	InHours
	InDays // or nights, or longer periods
	InMeasure
	InThings  // any other noun
	AsLabel   // it counts nothing, as in "order 45"
	AsHearsay // it is what someone has been given, as in "my neighbour got $45"

	InTime = InMinutes | InHours | InDays
)

// A Cue is what the words around a mention say of its role.
type Cue struct {
	Side Side
	Unit Unit
	// Noun is the word after a number. Lead is the word before any mention, and Prior the word before that.
	Noun, Lead, Prior string
	// Start and End are the bytes of the words that give the side or the unit.
	Start, End int
	// Corrected is the byte after a word such as "actually" that goes with the mention, or 0. Refused means that its message opens with "no".
	Corrected int
	Refused   bool
	// Added means that a word such as "also" comes before it.
	Added bool
	// Framed means that Lead is a word with a meaning of its own, such as the "see" of "see Casablanca", and not one such as "for".
	Framed bool
	// Bound means that it is a limit, as in "after 5pm".
	Bound bool
	// Asked means that it is what a verb such as "pay" asks for.
	Asked bool
	// Beyond means that it is a limit which is not itself meant, as in "less than $45".
	Beyond bool
	// Replaced means that it is the old value of a change, as in "move it from Friday to Monday".
	Replaced bool
}

// CueOf reads the words around a value. A value with no Kind is a name or a phrase.
func (t *Text) CueOf(v Value) (c Cue) {
	lead := v.From - 1
	for lead > v.From-5 && (t.Is(lead, '"', '\'', lex.Possessive) || t.Is(lead, lex.Determiner) && !t.Is(lead, lex.On, lex.At) || t.Is(lead+1, '\'') && t.Is(lead+2, lex.Possessive)) {
		lead--
	}
	if c.Bound = t.Is(lead, lex.By, lex.After, lex.Before); !t.At(lead).IsSign() && !t.At(lead+1).StartsLine() {
		c.Lead, c.Prior, c.Framed = t.Word(lead), t.Word(lead-1), t.ContentWord(lead) || t.Is(lead, lex.Command)
	}
	changing := t.noteCorrection(v.Span, &c)
	var words Span
	switch v.Kind {
	case Number:
		c.Unit, words = t.unitOf(v)
		c.Asked = t.isAsked(v)
		if t.ContentWord(v.To) {
			c.Noun = t.Word(v.To)
		}
		if t.Is(v.From-1, lex.Beyond) && !t.followsNegation(v.From-1) {
			c.Beyond, words = true, Span{v.From - 1, v.To}
		} else if after := v.To + btoi(t.At(v.To).Kind == lex.Money); t.Is(after, lex.Beyond) && t.At(after).IsUnspaced() {
			c.Beyond, words = true, Span{v.From, after + 1}
		}
	case Date, Clock, ClockUTC, Wall, Instant:
		c.Side, words = t.sideOfTime(v.Span, lead, changing)
	default:
		c.Side, words = t.sideOfPlace(v.Span, lead, changing)
	}
	c.Replaced = changing && v.Kind&(Number|Date|Clock) != 0 && t.Is(lead, lex.From) && t.Is(v.To+btoi(t.ContentWord(v.To)), lex.To)
	if c.Side != 0 || c.Unit != 0 || c.Beyond {
		c.Start, c.End = t.Bytes(words)
	}
	return c
}

// noteCorrection notes in c the words around s such as "actually" and "also". It reports whether the clause of s asks for a change, as "move it to Friday" does.
func (t *Text) noteCorrection(s Span, c *Cue) (changing bool) {
	if !t.Notable {
		return false
	}
	inClause := true
	for i := s.From - 1; i >= max(s.From-reach, 0); i-- {
		if inClause = inClause && !t.endsClause(i); !t.At(i).Notable {
			continue
		}
		changing, c.Added = changing || inClause && t.Is(i, lex.Change), c.Added || t.Is(i, lex.Also)
		if c.Corrected == 0 && t.Is(i, lex.Correct, lex.Instead) || c.Corrected == 0 && i > 0 && t.Is(i, lex.Refusal) && t.At(i+1).IsSign() {
			c.Corrected = int(t.At(i).End)
		}
	}
	for i := s.To; i < s.To+8 && !t.At(i).StartsLine() && !t.endsSentence(i); i++ {
		if t.Is(i, lex.Instead) && !t.Is(i, lex.InsteadAfter) {
			c.Corrected = max(c.Corrected, int(t.At(s.From).Start)+1)
		}
	}
	c.Refused = t.Is(0, lex.Refusal) || t.Is(1, lex.Refusal)
	return changing
}

func (t *Text) unitAtWord(i int) Unit {
	switch a := t.At(i); {
	case a.Has(lex.Nights) || a.Kind == lex.Period && a.N >= days:
		return InDays
	case a.Kind == lex.Period && !a.Has(lex.AlsoWord):
		return InMinutes << btoi(a.N == hours)
	case a.Has(lex.People):
		return InPeople
	case a.Has(lex.Rooms):
		return InRooms
	case a.Has(lex.Stars):
		return InStars
	case t.Is(i, '%', lex.Percent):
		return InPercent
	case a.Has(lex.Measure) && !a.Has(lex.Function):
		return InMeasure
	}
	return 0
}

// unitOf reads the unit of a number: "45 minutes", "2 economy tickets", "a party of 5", "order 45".
func (t *Text) unitOf(v Value) (Unit, Span) {
	if words := t.hearsay(v.Span); words.To > 0 {
		return AsHearsay, words
	}
	if v.Form == Money {
		return InMoney, v.Span
	}
	if street := t.street(v.Span); street >= 0 && v.Form == Digits {
		return AsLabel, Span{street, street + 1}
	}
	after := t.afterHyphen(v.To)
	if t.Is(after, lex.Counter) && t.unitAtWord(after) == 0 {
		after++
	}
	for i := after; i < after+3 && !t.At(i).StartsLine() && !t.has(i, valued); i++ {
		if unit := t.unitAtWord(i); unit != 0 {
			return unit, Span{i, i + 1}
		}
		if !t.ContentWord(i) || t.At(i).Kind != 0 || t.isPlural(i) || t.Is(i, lex.Dated, lex.Leave, lex.Arrive) {
			break
		}
	}
	if t.ContentWord(after) && t.isPlural(after) && !t.Capitalised(after) && !t.Is(after, lex.PronounVerb, lex.Payment) {
		return InThings, Span{after, after + 1}
	}
	before := v.From - 1
	for before > v.From-5 && t.Is(before, ':', '=', lex.Of, lex.Is, lex.To) {
		before--
	}
	label := before - btoi(t.Is(before, '#'))
	switch unit := t.unitAtWord(before); {
	case t.Is(label, lex.Label) && (label < before || label == v.From-1 && t.Is(label-1, lex.Determiner, lex.For, lex.Of, lex.On, lex.In, lex.Is, lex.About)) && v.Form == Digits:
		return AsLabel, Span{label, before + 1}
	case t.Is(before, lex.Numbered) && v.Form == Digits && t.unitAtWord(before-1) == 0: // "Party size 6" does count people.
		return AsLabel, Span{before, before + 1}
	case before < v.From-1 && unit&^InMeasure != 0 && !t.has(before-1, typed) && !t.Is(before-1, lex.Determiner) || t.Is(before, lex.People) && t.Is(before+1, lex.Of):
		return unit, Span{before, before + 1}
	}
	return 0, Span{}
}

// isAsked reports whether a number is the sum that a verb such as "pay" asks for, as in "send Ana the 150".
// The bare numbers of "send it to 4471" and "refund 2 of them" are not.
func (t *Text) isAsked(v Value) bool {
	if v.Form != Money && (len(v.Text) == 1 || t.Is(v.From-1, lex.To, lex.PhoneLabel)) {
		return false
	}
	for i := v.From - 1; i >= v.From-5 && !t.isClauseEdge(i) && !t.has(i, typed) && !t.Is(i, '#', lex.Label); i-- {
		if t.Is(i, lex.Pays) {
			return true
		}
	}
	return false
}

// street returns the atom that makes a number that of a house, as in "45 Baker Street", "calle Mayor 45" or "Hauptstraße 45", or else -1.
func (t *Text) street(s Span) int {
	after, before := s.To, s.From-1
	for after < s.To+3 && t.Capitalised(after) && !t.Is(after, lex.Street) {
		after++
	}
	for before > s.From-4 && t.Capitalised(before) && !t.Is(before, lex.Street) {
		before--
	}
	switch {
	case t.Is(after, lex.Street) && !t.At(s.To).StartsLine():
		return after
	case t.At(s.From).StartsLine():
	case t.Is(before, lex.Street):
		return before
	case t.LanguageAt(s.From-1).Ends(t.Word(s.From-1), "street"):
		return s.From - 1
	}
	return -1
}

// hearsay returns the "neighbour" of "my neighbour got $45 back", if the clause of s only tells what someone else was given.
// It does not if the clause has a request, a bill, or the writer, as in "my neighbour got me a $45 cake".
// A sum that has been paid already counts too, since paying it again would be a double payment.
func (t *Text) hearsay(s Span) (who Span) {
	const far = 8
	if !t.Notable {
		return Span{}
	}
	from, received := s.From, false
	for from > s.From-far && !t.At(from).StartsLine() && !t.endsClause(from-1) {
		from--
	}
	for i := from; i < s.From; i++ {
		if t.Is(i, lex.Already) && (t.Is(i+1, lex.Received) || t.Is(i+2, lex.Received)) {
			return Span{i, i + 1}
		}
	}
	for i := from; i < s.To || i < s.To+far && !t.At(i).StartsLine() && !t.endsClause(i); i++ {
		switch received = received || t.Is(i, lex.Received); {
		case t.Is(i, lex.We, lex.Me, lex.Please, lex.Collect), t.Is(i, lex.Command, lex.Wants) && i < s.From && !t.Is(i-1, lex.Determiner):
			return Span{}
		case t.Is(i, lex.Bystander) && i < s.From:
			who = Span{i, i + 1}
		}
	}
	if !received {
		return Span{}
	}
	return who
}

// sideOfPlace reads "from Leeds", "leaving Leeds", "arrive in York" or "my destination is York".
func (t *Text) sideOfPlace(s Span, lead int, changing bool) (Side, Span) {
	subject := lead
	for subject > lead-4 && t.Is(subject, ':', lex.Is, lex.In, lex.At, lex.To, lex.For, lex.Where) && !t.Is(subject, lex.Source) {
		subject--
	}
	words, toward := Span{lead, lead + 1}, t.Is(lead, lex.To, lex.For)
	switch {
	case t.Is(s.To, lex.FromAfter):
		return From, Span{s.To, s.To + 1}
	case t.Is(s.To, lex.ToAfter):
		return To, Span{s.To, s.To + 1}
	case t.At(lead + 1).StartsLine():
	case t.Is(lead, lex.From):
		return From, words
	case t.Is(subject, lex.Source), t.Is(subject, lex.Leave) && !toward:
		return From, Span{subject, lead + 1}
	case t.Is(subject, lex.Target, lex.Arrive), t.Is(subject, lex.Leave):
		return To, Span{subject, lead + 1}
	case t.Is(lead, lex.To) && !changing:
		return To, words
	case t.Is(s.To, lex.To) && t.Capitalised(s.To+1) && !changing && !t.Is(lead, lex.In, lex.At):
		return From, Span{s.To, s.To + 1}
	case t.Is(s.From-1, lex.Mine):
		return Mine, Span{s.From - 1, s.From}
	case t.Is(s.From-1, lex.Theirs, lex.Possessive):
		return Theirs, Span{s.From - 1, s.From}
	}
	return 0, Span{}
}

func (t *Text) sideOfWord(i int) (side Side) {
	for n, sense := range [...]lex.Sense{lex.Source, lex.Target, lex.Leave, lex.Arrive, lex.Start, lex.End} {
		side |= Side(btoi(t.Is(i, sense))) << n
	}
	return side
}

// sideOfTime takes the nearest word of the clause that gives a side, but "return" anywhere in it decides.
func (t *Text) sideOfTime(s Span, lead int, changing bool) (side Side, words Span) {
	const far = 14
	sameSort := func(i int) bool {
		return t.has(i, typed) && t.isClock(i) == t.isClock(s.From) && t.unitAtWord(i+1) == 0
	}
	after := t.skip(s.To, lex.Function)
	ranged := t.Is(lead, '-', lex.To) && sameSort(lead-1) && !changing
	switch {
	case t.Is(s.To, lex.FromAfter) && !t.Is(s.To, lex.Leave):
		return Start, Span{s.To, s.To + 1}
	case t.At(after).IsUnspaced() && t.sideOfWord(after)&^(From|To) != 0:
		return t.sideOfWord(after) &^ (From | To), Span{after, after + 1}
	case t.Is(s.To, lex.ToAfter):
		return End, Span{s.To, s.To + 1}
	case t.Is(lead, lex.Until) || ranged:
		return End, Span{lead, lead + 1}
	}
	passed := false
	for i := s.From - 1; i >= s.From-far && !t.At(i+1).StartsLine() && !t.endsSentence(i) && (side == 0 || !t.endsClause(i)); i-- {
		if passed = passed || sameSort(i) || t.Is(i, lex.Also); passed {
			break
		}
		if found := t.sideOfWord(i) &^ (From | To); found == End || found != 0 && side == 0 {
			side, words = found, Span{i, i + 1}
		}
	}
	for i := s.To; i < s.To+6 && !t.At(i).StartsLine() && !t.endsClause(i) && !sameSort(i); i++ {
		// A side after a time belongs to it only as a noun: "at 8 for my return flight".
		if found := t.sideOfWord(i) &^ (From | To); (found == End || found != 0 && side == 0) && t.Is(i-1, lex.Determiner) && !t.valueFollows(i) {
			side, words = found, Span{i, i + 1}
		}
	}
	switch {
	case side == 0 && t.Is(lead, lex.From) && !changing:
		return Start, Span{lead, lead + 1}
	case t.isClock(s.From) && t.Is(lead, lex.By) && (side == 0 || side == Leave && words.To < lead-3):
		return Arrive, Span{lead, lead + 1} // "A train by five" is one that arrives by five.
	case t.isClock(s.From) && side == 0 && t.Is(lead, lex.After):
		return Leave, Span{lead, lead + 1}
	}
	return side, words
}

func (t *Text) isClock(i int) bool {
	at, _ := slices.BinarySearchFunc(t.clocks, i, func(c clock, i int) int { return c.To - 1 - i })
	return at < len(t.clocks) && t.clocks[at].From <= i
}

// A Gist is what a name, a description or a question is about.
type Gist struct {
	// Side is the first side that it names, and Sides all of them. Unit and Units are the same for units.
	Side, Sides Side
	Unit, Units Unit
	// Amount means that it names a quantity, which may be money. Collects means that it asks for money.
	Amount, Collects, Label bool
	// Where and When mean that it is about a place, or a time.
	Where, When bool
	// Confirms means that it asks whether to go on.
	Confirms bool
	// Limits means that it names a limit, and Undoes that it cancels or removes something.
	Limits, Undoes bool
}

// GistOf returns what a name or a description is about.
func GistOf(source string, isName bool) Gist {
	var t Text
	t.Cut(source, false, 0)
	return t.Gist(0, isName)
}

// Gist returns what the text from some byte on is about. Prepositions count only in a name or a question.
func (t *Text) Gist(from int, prepositions bool) (g Gist) {
	for i := range t.Atoms {
		if int(t.Atoms[i].Start) < from || !t.Atoms[i].Known {
			continue
		}
		side, unit := t.sideOfWord(i), t.unitAtWord(i)&^InMeasure
		switch dangling := prepositions && (i == 0 || !t.Alphanumeric(i+1) || t.Is(i+1, lex.And, lex.Or, lex.Where)); {
		case dangling && t.Is(i, lex.From):
			side = From
		case dangling && t.Is(i, lex.To):
			side = To
		case dangling && t.Is(i, lex.Until):
			side = End
		case t.Is(i, lex.Duration):
			unit = InTime
		case t.Is(i, lex.Payment):
			unit = InMoney
		}
		g = Gist{
			cmp.Or(g.Side, side), g.Sides | side, cmp.Or(g.Unit, unit), g.Units | unit,
			g.Amount || t.Is(i, lex.Amount), g.Collects || t.Is(i, lex.Collect), t.Is(i, lex.Label), g.Where || t.Is(i, lex.Where), g.When || t.Is(i, lex.When),
			g.Confirms || t.Is(i, lex.Confirm) && (t.Alphanumeric(i-1) || !t.Is(i+1, ',')), // The "Sure" of "Sure, add a note?" asks nothing.
			g.Limits || t.Is(i, lex.Threshold), g.Undoes || t.Is(i, lex.Undo, lex.Undoing),
		}
	}
	return g
}
