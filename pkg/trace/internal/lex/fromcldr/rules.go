package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ruleSets are CLDR's rules for spelling numbers. A rule is the first number that it covers, and a pattern.
type ruleSets map[string][][2]string

// UnmarshalJSON passes over the one member that is no set of rules, and names a file.
func (r *ruleSets) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	err := json.Unmarshal(data, &members)
	*r = ruleSets{}
	for name, member := range members {
		if strings.HasPrefix(name, "%") {
			var rules [][2]string
			err = errors.Join(err, json.Unmarshal(member, &rules))
			(*r)[name] = rules
		}
	}
	return err
}

// cardinals leaves out "twenty-one" and its like, which the readers put together from the tens and the units.
func (r ruleSets) cardinals(n int) []string {
	const prefix = "%spellout-cardinal"
	return slices.DeleteFunc(append(r.spellings(prefix, n), r.spell("%spellout-numbering", n)), func(whole string) bool {
		for _, tens := range r.spellings(prefix, n/10*10) {
			rest, fits := strings.CutPrefix(whole, tens)
			apart := strings.HasPrefix(rest, "-") || strings.ContainsFunc(tens, isNotLatin) && !strings.ContainsAny(tens, "-\u00ad")
			if fits && apart && n > 20 && slices.Contains(r.spellings(prefix, n%10), strings.TrimPrefix(rest, "-")) {
				return true
			}
		}
		return false
	})
}

// spellings spells a number by every set of rules whose name starts with prefix, as for each gender.
func (r ruleSets) spellings(prefix string, n int) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		if strings.HasPrefix(name, prefix) && !strings.Contains(name, "verbose") && !strings.Contains(name, "plural") {
			all = append(all, r.spell(name, n))
		}
	}
	return all
}

var (
	optional     = regexp.MustCompile(`\[(.*?)\]`)
	substitution = regexp.MustCompile(`←(.*?)←|→(.*?)→|=(.*?)=`)
)

func (r ruleSets) spell(set string, n int) string {
	pattern, divisor := "", 1
	for _, rule := range r[set] {
		first, radixText, _ := strings.Cut(rule[0], "/")
		base, err := strconv.Atoi(first)
		if err != nil || base > n {
			continue
		}
		radix, _ := strconv.Atoi(cmp.Or(radixText, "10"))
		for pattern, divisor = strings.TrimPrefix(strings.TrimSuffix(rule[1], ";"), "'"), 1; divisor*radix <= base; {
			divisor *= radix
		}
	}
	pattern = optional.ReplaceAllStringFunc(pattern, func(part string) string {
		with, without, _ := strings.Cut(part[1:len(part)-1], "|")
		if n%divisor == 0 {
			return without
		}
		return with
	})
	return substitution.ReplaceAllStringFunc(pattern, func(part string) string {
		mark, _ := utf8.DecodeRuneInString(part)
		return r.spell(cmp.Or(strings.Trim(part, "←→="), set), map[rune]int{'←': n / divisor, '→': n % divisor, '=': n}[mark])
	})
}
