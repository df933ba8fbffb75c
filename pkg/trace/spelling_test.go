package trace_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// eachSpelling visits the lines of testdata, each of which is a person's words and the values to trace against them.
func eachSpelling(t testing.TB, visit func(words string, checks []string)) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			parts := strings.Split(strings.TrimSpace(line), " | ")
			words, err := strconv.Unquote(`"` + strings.ReplaceAll(parts[0], `"`, `\"`) + `"`)
			if err != nil {
				t.Fatalf("%s: %s: %v", file, line, err)
			}
			visit(words, parts[1:])
		}
	}
}

func TestAValueIsThePersonsOnlyIfItIsAWholeMentionThatTheyDidNotRuleOut(t *testing.T) {
	meanings := map[string]string{"yes": "person", "no": "model", "two": "person+ambiguous", "not": "model+negated", "unread": "person+unread"}
	eachSpelling(t, func(words string, checks []string) {
		for _, check := range checks {
			cut := strings.LastIndexByte(check, ' ')
			leaf := traceOf(`{"v":`+check[:cut]+`}`, user(words))["/v"]
			if want := meanings[check[cut+1:]]; strings.TrimSuffix(outcome(leaf), "+lookalike") != want {
				t.Errorf("%q: %s is %s, want %s", words, check[:cut], describe(leaf), want)
			}
		}
	})
}
