package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/text/duration"
)

// A choice is a flag that takes one of a few words.
type choice[Word ~string] struct {
	chosen *Word
	words  []string
}

func choiceFlag[Word ~string](cmd *cobra.Command, chosen *Word, name string, words ...Word) {
	flag := choice[Word]{chosen: chosen}
	for _, word := range words {
		flag.words = append(flag.words, string(word))
	}
	cmd.Flags().Var(flag, name, "one of "+strings.Join(flag.words, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.words, cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[Word]) String() string { return string(*c.chosen) }

func (choice[Word]) Type() string { return "word" }

func (c choice[Word]) Set(word string) error {
	if word = strings.ToLower(word); !slices.Contains(c.words, word) {
		return errors.New("it must be one of " + strings.Join(c.words, ", "))
	}
	*c.chosen = Word(word)
	return nil
}

// parseMoment reads an age, a time, or a day in UTC. Only for a day does end differ from start.
func parseMoment(text string, now time.Time) (start, end time.Time, _ error) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day, day.AddDate(0, 0, 1), nil
	}
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return at, at, nil
	}
	if age, err := duration.Parse(text); err == nil && age >= 0 {
		return now.Add(-age), now.Add(-age), nil
	}
	return start, end, errors.New("give an age such as 7d or 36h, a day such as 2026-01-31, or a time such as 2026-01-31T09:00:00+01:00")
}
