package mention

import "strings"

// A skeleton is the letters and digits of some atoms, without their signs and spaces. These are its limits.
const (
	shortestSkeleton, longestSkeleton = 4, 64
	mostBones                         = 12
)

func skeletonKey(text string) Key {
	if strings.Trim(text, "0123456789") == "" {
		return Key{Kind: Number, Text: text}
	}
	return Key{Kind: Name, Text: text}
}

// Skeletons visits the skeleton of every short stretch of whole mentions.
func (t *Text) Skeletons(visit func(Key)) {
	var all strings.Builder
	var starts []int
	for i, a := range t.Atoms {
		if a.IsSign() {
			continue
		}
		if !t.has(i, inner) || a.IsDigits() {
			starts = append(starts[max(len(starts)-mostBones+1, 0):], all.Len())
		}
		if all.WriteString(t.Word(i)); t.has(i+1, inner) && !a.IsDigits() {
			continue
		}
		for _, start := range starts {
			if size := all.Len() - start; size >= shortestSkeleton && size <= longestSkeleton {
				visit(skeletonKey(all.String()[start:]))
			}
		}
	}
}

// Untidy returns what a tool could have been given, if it tidied that into the string which Shape has just read:
// the same string without its signs, its currency, its country code, its zone or its midnight.
func (t *Text) Untidy(s Shape) (keys []Key) {
	const national = 10
	if len(t.Plain) > 2*longestSkeleton {
		return nil
	}
	bones := ""
	for i, a := range t.Atoms {
		if !a.IsSign() {
			bones += t.Word(i)
		}
	}
	if len(bones) >= shortestSkeleton {
		keys = append(keys, skeletonKey(bones))
	}
	if t.At(0).Char == '+' && len(bones) > national {
		keys = append(keys, skeletonKey(bones[len(bones)-national:]))
	}
	if s.bare.Kind != 0 {
		keys = append(keys, s.bare)
	}
	if s.bare.Kind == Wall && s.bare.N%secondsPerDay == 0 {
		keys = append(keys, Key{Kind: Date, N: s.bare.N / secondsPerDay})
	}
	return keys
}
