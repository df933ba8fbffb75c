// Package termcard draws Evidence Cards and lists of entries in a terminal.
// Whatever others wrote goes through plaintext, and colour only repeats what
// the words say.
package termcard

import (
	"io"
	"os"

	"golang.org/x/term"
)

// A Style is an ANSI graphic rendition.
type Style string

// The styles, by what they mean.
const (
	Strong  Style = "1"
	Faint   Style = "2"
	Bad     Style = "31"
	Good    Style = "32"
	Doubt   Style = "33"
	Machine Style = "36"
	mention Style = "1;4"
	struck  Style = "1;4;31"
	put     Style = "1;4;32"
	guessed Style = "1;4;33"
)

const (
	defaultWidth = 80
	minWidth     = 40
	maxWidth     = 100
)

// A Screen is an output, with what it can show.
type Screen struct {
	io.Writer
	Colour bool
	Width  int
	// Piped means that a program may be reading, so a list has one line for each entry, however long.
	Piped bool
	// Unfolded shows all that a card would fold away.
	Unfolded bool
}

// New returns the screen for out. It has colour on a terminal, unless NO_COLOR is set.
func New(out io.Writer) *Screen {
	screen := &Screen{Writer: out, Width: defaultWidth, Piped: !IsTerminal(out)}
	if file, ok := out.(*os.File); ok && IsTerminal(file) {
		screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			screen.Width = min(max(width, minWidth), maxWidth)
		}
	}
	return screen
}

// IsTerminal reports whether a person is at the other end of stream.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Paint returns text in a style, if the screen has colour.
func (s *Screen) Paint(style Style, text string) string {
	if !s.Colour || style == "" || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + reset
}
