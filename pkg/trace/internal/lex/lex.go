// Package lex holds what the tracer knows of words. Each language is one file in data/, and gives its
// words senses. The readers ask only about senses, so that they hold no word of any language.
//
// A line of a file is a name, a colon and words. An underscore joins the words of a phrase. The name is a
// sense of senses.go, or one of these:
//
//	cardinal 1: one, two      a Kind and its first number. Each comma adds one
//	money eur: euro euros     a Key: a currency, or a time zone after zone, winter or place
//	currencies yen: JPY japanese, …   units, and each currency that has one, with its countries
//	compound: anoche=ayer+noche       a word that is read as several
//	plural: y/ies             the endings of a singular and its plural
//	list gerund: ing          text that is not looked up word by word
//	traits: dayFirst          what is true of the whole language
package lex

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A Word is what a language knows of a word or a phrase. It must not be changed.
type Word struct {
	Kind Kind
	N    int16
	// Known is false for a word that the language lacks, and for the mere start of a phrase.
	Known bool
	// Own is false for a word that all languages share, such as "kg". It is no sign of any language.
	Own bool
	// Notable means that it negates, corrects, tells what someone got, or says what day it is. A text with no such word needs no search for those.
	Notable bool
	// Follows means that it is a later word of some phrase.
	Follows bool
	senses  [8]uint64
	// Key is a currency or a time zone.
	Key string
	// Then holds the phrases that go on from here, by their next word.
	Then map[string]*Word
	// Parts are what a compound is read as.
	Parts []*Word
	// AfterDigits is its other meaning, as the French "sept" is a month in "23 sept".
	AfterDigits *Word
}

// Unknown is any word that a language lacks.
var Unknown = &Word{}

// Has reports whether the word has a sense.
func (w *Word) Has(s Sense) bool { return w.senses[s/64%8]&(1<<(s%64)) != 0 }

func (w *Word) add(s Sense) { w.senses[s/64] |= 1 << (s % 64) }

var signs = func() (all [utf8.RuneSelf]Word) {
	for char := range all {
		all[char].add(Sense(char))
	}
	return all
}()

// Sign returns the word of an ASCII sign, whose only sense is the sign itself.
func Sign(char byte) *Word { return &signs[char] }

// A Language is one file of data, which is read when it is first asked for a word.
type Language struct {
	// Name is its ISO 639 code.
	Name        string
	source      string
	once        sync.Once
	words       map[string]*Word
	lists       map[string][]string
	inflections []inflection
	traits      Word
	// Unspaced means that it is written without spaces. That is known before the file is read.
	Unspaced bool
}

//go:embed data
var files embed.FS

func file(name string) string {
	data, _ := files.ReadFile("data/" + name + ".txt") // The names come from the same embedded folder.
	return string(data)
}

// Languages returns those that the tracer reads. The first is English, which also has the words that all share.
var Languages = sync.OnceValue(func() []*Language {
	all := []*Language{{Name: "en", source: file("shared") + "traits: own\n" + file("en")}}
	entries, _ := files.ReadDir("data")
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".txt"); name != "en" && name != "shared" && name != "unread" {
			source := file(name)
			all = append(all, &Language{Name: name, source: "traits: own\n" + source, Unspaced: strings.Contains(source, "\ntraits: unspaced")})
		}
	}
	return all
})

// English returns the first of Languages.
func English() *Language { return Languages()[0] }

// Unread holds words that show a sentence to be in none of Languages.
var Unread = sync.OnceValue(func() *Language { return &Language{source: file("unread")} })

// Words returns the language's words, by their folded spelling.
func (l *Language) Words() map[string]*Word {
	l.once.Do(l.load)
	return l.words
}

// Word returns what the language knows of a folded word, or Unknown.
func (l *Language) Word(folded string) *Word { return cmp.Or(l.Words()[folded], Unknown) }

// Has reports whether the language has a trait.
func (l *Language) Has(trait Sense) bool {
	l.once.Do(l.load)
	return l.traits.Has(trait)
}

// List returns the items of the lines "list NAME:".
func (l *Language) List(name string) []string {
	l.once.Do(l.load)
	return l.lists[name]
}

// Pair returns the "eur" of a list's item "€/eur", given its "€". It returns "" if the list has no such item.
func (l *Language) Pair(list, first string) string {
	for _, item := range l.List(list) {
		if before, after, _ := strings.Cut(item, "/"); before == first {
			return after
		}
	}
	return ""
}

// Ends reports whether a word ends in an item of a list.
func (l *Language) Ends(word, list string) bool {
	return slices.ContainsFunc(l.List(list), func(ending string) bool { return len(word) > len(ending) && strings.HasSuffix(word, ending) })
}

// Everywhere returns the items of a list or of a sense of negation, from every file, without loading any language.
// The words of a phrase have spaces between them.
func Everywhere(name string) []string { return everywhere()[name] }

var everywhere = sync.OnceValue(func() map[string][]string {
	items := map[string][]string{}
	for _, l := range append(slices.Clip(Languages()), Unread()) {
		for line := range strings.Lines(l.source) {
			name, list, _ := strings.Cut(line, ":")
			if name, isList := strings.CutPrefix(name, "list "); isList || name == "not" || name == "notVerb" {
				for item := range strings.FieldsSeq(list) {
					items[name] = append(items[name], strings.ReplaceAll(item, "_", " "))
				}
			}
		}
	}
	return items
})

// Fold returns a word in one case and composition.
func Fold(word string) string {
	// Folding gives the Turkish İ a second dot, which "istanbul" does not have.
	return strings.ReplaceAll(cases.Fold().String(norm.NFKC.String(word)), "i\u0307", "i")
}
