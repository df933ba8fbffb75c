package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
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
