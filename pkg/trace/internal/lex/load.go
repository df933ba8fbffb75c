package lex

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"
)

// load reads the language's file. It panics on a mistake in it, which a test of every file finds first.
func (l *Language) load() {
	l.words, l.lists = make(map[string]*Word, len(l.source)/7), map[string][]string{}
	for line := range strings.Lines(l.source) {
		head, list, found := strings.Cut(line, ":")
		if !found || line[0] == '#' {
			continue
		}
		switch name, argument, _ := strings.Cut(head, " "); {
		case name == "list":
			l.lists[argument] = slices.AppendSeq(l.lists[argument], strings.FieldsSeq(list))
		case name == "plural":
			l.addPlurals(list)
		case name == "traits":
			for trait := range strings.FieldsSeq(list) {
				l.traits.add(l.senseNamed(trait))
			}
		case name == "currencies":
			l.addCurrencies(strings.Fields(argument), list)
		case name == "compound":
			l.addCompounds(list)
		case name == "money":
			l.each(list, func(w *Word) { w.Kind, w.Key = Money, argument })
		case kindsByName[name] != 0:
			l.addSeries(kindsByName[name], argument, list)
		default:
			l.addSense(l.senseNamed(name), argument, list)
		}
	}
	if l.Name != "en" {
		l.addPlainSpellings(l.words)
		return
	}
	// One word that negates in another language must not be missed, even if English has it in another sense, as with "non".
	for _, spelling := range slices.Concat(Everywhere("not"), Everywhere("notVerb")) {
		if !IsASCII(spelling) || strings.Contains(spelling, " ") || len(spelling) < 2 {
			continue
		}
		if w := wordIn(l.words, spelling); !w.Has(No) && !w.Has(Not) && !w.Has(NotVerb) {
			w.add(Foreign)
		}
	}
}

func (l *Language) senseNamed(name string) Sense {
	if sensesByName[name] == 0 {
		panic(fmt.Sprintf("lex: the file of %q has the unknown sense %q", l.Name, name))
	}
	return sensesByName[name]
}

func (l *Language) addSense(s Sense, key, list string) {
	opens, notable := slices.Contains(openers, s), slices.Contains(notables, s)
	l.each(list, func(w *Word) {
		w.add(s)
		w.Key, w.Notable = cmp.Or(key, w.Key), w.Notable || notable
		if opens && w.Kind == 0 {
			w.Kind = Opener
		}
	})
}

// addSeries leaves a word the first Kind that it was given, so that a line of our own overrules one from CLDR.
func (l *Language) addSeries(kind Kind, first, list string) {
	n, err := strconv.Atoi(first)
	if err != nil {
		panic(fmt.Sprintf("lex: the file of %q has a series with no first number: %s", l.Name, list))
	}
	for spellings := range strings.SplitSeq(list, ",") {
		l.each(spellings, func(w *Word) {
			switch {
			case kind == hundreds:
				w.Parts = []*Word{{Kind: Cardinal, N: int16(n), Known: true}, {Kind: Scale, N: 2, Known: true}}
			case w.Kind == 0 || w.Kind == Opener:
				w.Kind, w.N = kind, int16(n)
			case (kind == Month || kind == Scale) && w.Kind != kind:
				w.AfterDigits = &Word{Kind: kind, N: int16(n), Known: true}
			}
		})
		n++
	}
}

func (l *Language) addCompounds(list string) {
	for item := range strings.FieldsSeq(list) {
		spelling, parts, _ := strings.Cut(item, "=")
		w := l.define(spelling)
		for part := range strings.SplitSeq(parts, "+") {
			w.Parts = append(w.Parts, l.define(part))
		}
	}
}

// addCurrencies adds each unit, in the singular and the plural, alone and after each country. A unit that several
// currencies share is a key of its own, unless the first of them has a "!". The list "shared CODE" names that unit.
func (l *Language) addCurrencies(units []string, list string) {
	spellings := slices.Clone(units)
	for _, unit := range units {
		if stem, ending := l.inflect(unit); len(stem+ending) > len(unit) && unit[len(unit)-1] < utf8.RuneSelf {
			spellings = append(spellings, stem+ending)
		}
	}
	name := func(spelling, key string) {
		if w := l.define(spelling); w.Kind != Money {
			w.Kind, w.Key = Money, key
		}
	}
	for entry := range strings.SplitSeq(list, ",") {
		fields := strings.Fields(entry)
		code, usual := strings.CutSuffix(strings.ToLower(fields[0]), "!")
		name(code, code)
		bare := code
		if !usual && strings.Contains(list, ",") {
			bare, l.lists["shared "+code] = units[0], units[:1]
		}
		for _, unit := range spellings {
			name(unit, bare)
			for _, country := range fields[1:] {
				name(country+"_"+unit, code)
			}
		}
	}
}

func (l *Language) each(list string, change func(*Word)) {
	for spelling := range strings.FieldsSeq(list) {
		change(l.define(spelling))
	}
}

// define returns the word or the phrase with a spelling, which it adds if need be.
func (l *Language) define(spelling string) (w *Word) {
	step := func(piece string) {
		if w == nil {
			w = wordIn(l.words, piece)
			return
		}
		if w.Then == nil {
			w.Then = map[string]*Word{}
		}
		w, wordIn(l.words, piece).Follows = wordIn(w.Then, piece), true
	}
	for piece := range strings.SplitSeq(spelling, "_") {
		if IsASCII(piece) {
			step(piece)
			continue
		}
		for segments := words.FromString(Fold(piece)); segments.Next(); {
			step(segments.Value())
		}
	}
	w.Known, w.Own = true, l.traits.Has(own)
	return w
}

func wordIn(words map[string]*Word, piece string) *Word {
	w := words[piece]
	if w == nil {
		w = &Word{}
		words[piece] = w
	}
	return w
}

// IsASCII reports whether a text has no other characters.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// addPlainSpellings lets a word be typed without its accents, or as the list "respell" gives them, unless that is another word.
func (l *Language) addPlainSpellings(words map[string]*Word) {
	for _, spelling := range slices.Sorted(maps.Keys(words)) {
		w := words[spelling]
		if l.addPlainSpellings(w.Then); IsASCII(spelling) || l.Unspaced || l.Name == "" {
			continue
		}
		respelled := spelling
		for _, rule := range l.lists["respell"] {
			letter, plain, _ := strings.Cut(rule, "/")
			respelled = strings.ReplaceAll(respelled, letter, plain)
		}
		bare := strings.Map(func(r rune) rune {
			if unicode.IsMark(r) {
				return -1
			}
			return r
		}, norm.NFD.String(spelling))
		for _, plain := range [...]string{bare, respelled} {
			if other := words[plain]; other == nil || !other.Known && other.Then == nil {
				words[plain] = w
			}
		}
	}
}
