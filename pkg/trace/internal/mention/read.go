package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// Read reads source, and calls found with each value of the wanted kinds.
func (t *Text) Read(source string, c Context, found func(Value)) {
	t.cut(source)
	t.Context, t.found = c, found
	t.interpret()
	t.days, t.clocks, t.zone, t.sentence, t.currencyEnd = t.days[:0], t.clocks[:0], zone{}, 0, 0
	t.base = -1
	if t.hasQuotes {
		t.markCode()
		t.markNames()
	}
	t.adoptStatedDate()
	for i := 0; i < len(t.atoms); {
		if t.atoms[i].gap == lineBreak || t.atoms[i-1].class == sign && t.endsSentence(i-1) {
			t.sentence++
		}
		if t.isPlainWord(i) {
			i++
			continue
		}
		i = t.readMention(i)
		t.flush(batch)
	}
	t.bindClocks()
	t.flush(0)
}

// isPlainWord spares the readers most of any prose: a word in lower case that starts nothing, before a space.
func (t *Text) isPlainWord(i int) bool {
	a := &t.atoms[i]
	return a.Kind == 0 && a.Key == "" && !a.Has(lex.Region) && t.source[a.start]-'a' <= 'z'-'a' && !t.glued(i+1)
}

// batch is how many values are held before they are handed over. A short text is read
// to its end first, so that Fills can see all of it, and a long one needs little memory.
const batch = 256

func (t *Text) flush(atLeast int) {
	if len(t.values) >= atLeast {
		for _, v := range t.values {
			t.found(v)
		}
		t.values = t.values[:0]
	}
}

// readMention reads the longest mention that starts at atom i.
func (t *Text) readMention(i int) (end int) {
	a := &t.atoms[i]
	if t.is(i, lex.Zone, lex.Winter, lex.Place, lex.Region) {
		t.noteZone(i)
	}
	switch {
	case a.class == digits:
		return t.firstOf(i, (*Text).readDate, (*Text).readClock, (*Text).readPhone, (*Text).readNumber)
	case a.class == sign && (a.char == '+' || a.char == '('):
		return t.firstOf(i, (*Text).readPhone, (*Text).readNumber)
	case a.class == sign && a.char != '-' && a.char != '.' && a.char != '$' && a.char != 0:
		return t.readIdentifier(i)
	case a.char == '.' && !t.glued(i+1):
		return i + 1
	case a.Kind == lex.Period && a.N != days && a.N != weeks, a.Kind == lex.DayPart && !t.is(i, lex.Tonight):
		return t.readIdentifier(i)
	case a.Kind == lex.Opener && a.Has(lex.Function) && t.at(i+1).Kind == 0 && t.at(i+1).class == letters && !t.is(i, lex.Minus):
		return t.readIdentifier(i) // "a" or "this" before an ordinary word
	case a.class == sign || a.Kind == lex.Money:
		return t.firstOf(i, (*Text).readDate, (*Text).readNumber, (*Text).readCurrency)
	case a.Kind != 0:
		return t.firstOf(i, (*Text).readDate, (*Text).readClock, (*Text).readNumber, (*Text).readArticle, (*Text).readCurrency)
	case a.class == unspaced && t.at(i+1).class == digits:
		return t.firstOf(i, (*Text).readNumber)
	case a.class == letters && t.gluedDigits(i+1) && t.isPrefix(i):
		return i + 1
	case a.class == letters && t.mayLeadNumber(i):
		return t.firstOf(i, (*Text).readIBAN, (*Text).readNumber, (*Text).readCurrency)
	}
	return t.readIdentifier(i)
}

// mayLeadNumber reports whether a word outside the vocabulary may be a currency, a sign or an account's country.
func (t *Text) mayLeadNumber(i int) bool {
	if len(t.word(i)) > 3 {
		return false
	}
	return t.glued(i+1) && t.at(i+1).char != '-' || t.upperCase(i) && !t.glued(i+1)
}

// isPrefix reports whether atom i is the x of "x3" or "1920x1080", or the v of "v1.2.3".
func (t *Text) isPrefix(i int) bool {
	return !t.capitalised(i) && t.spelled(i, "x") && (t.has(i-1, typed) || len(t.word(i+1)) == 1) && t.ends(i+2) ||
		t.spelled(i, "v") && t.gluedSign(i+2, '.') && t.gluedDigits(i+3)
}

// firstOf returns the end of the first reader's mention. What no reader takes is a word or an identifier.
func (t *Text) firstOf(i int, readers ...func(*Text, int) int) int {
	for _, read := range readers {
		if end := read(t, i); end > i {
			return end
		}
	}
	return t.readIdentifier(i)
}

func (t *Text) endsSentence(i int) bool {
	switch a := t.at(i); {
	case a.class != sign || a.marks&inner != 0:
		return false
	case a.char == 0:
		return a.Has(lex.SentenceEnd)
	default:
		return a.char == '.' && !t.abbreviation(i-1) || a.char == '!' || a.char == '?'
	}
}

// abbreviation reports whether a full stop after atom i leaves its sentence open.
func (t *Text) abbreviation(i int) bool {
	return t.is(i, lex.Abbreviation) || t.is(i, lex.No) && t.at(i+2).class == digits && t.contentWord(i-1)
}
