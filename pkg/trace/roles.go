package trace

import (
	"cmp"
	"slices"

	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A role is what an argument is for, as its name, its description and its siblings tell.
type role struct {
	// side and unit are what a mention may agree with. wrongSides and wrongUnits are what shows that it was meant for something else.
	side, wrongSides mention.Side
	unit, wrongUnits mention.Unit
	// isExactSum means that the argument is a sum to be paid, which a limit such as "less than $45" does not give.
	isExactSum bool
	// nouns are the words of the argument's name.
	nouns []string
}

// A fit says how the words around a mention go with a role.
type fit int

const (
	contradicts fit = iota
	neutral
	agrees
)

func (r role) fit(c mention.Cue) fit {
	switch {
	case c.Beyond && r.isExactSum:
		return contradicts
	case c.Side&r.side != 0 || c.Unit&r.unit != 0 || c.Noun != "" && slices.Contains(r.nouns, singular(c.Noun)):
		return agrees
	case c.Side&r.wrongSides != 0 || c.Unit&r.wrongUnits != 0:
		return contradicts
	}
	return neutral
}

const timeKinds = mention.Date | mention.Clock | mention.ClockUTC | mention.Wall | mention.Instant

// asPlace and asTime put sides in the terms of one sort of value, so that a departure is a "from" for a place.
func asPlace(s mention.Side) mention.Side {
	return mention.From*mention.Side(btoi(s&(mention.From|mention.Leave|mention.Start) != 0)) | mention.To*mention.Side(btoi(s&(mention.To|mention.Arrive|mention.End) != 0))
}

func asTime(s mention.Side) mention.Side {
	return s&^(mention.From|mention.To) | mention.Start*mention.Side(btoi(s&mention.From != 0)) | mention.End*mention.Side(btoi(s&mention.To != 0))
}

func isSingle[T mention.Side | mention.Unit](set T) bool { return set != 0 && set&(set-1) == 0 }

// answering gives a mention that has no cue of its own that of the question before it, if that asks for one thing.
func answering(c mention.Cue, kind mention.Kind, question mention.Gist) mention.Cue {
	switch times := question.Sides &^ (mention.From | mention.To); {
	case c.Side != 0 || c.Unit != 0 || c.Corrected > 0:
	case kind == mention.Number && c.Noun == "" && isSingle(question.Units&^mention.InMoney) && !question.Amount:
		c.Unit = question.Units
	case kind&timeKinds != 0 && question.When && isSingle(times) && !question.Where:
		c.Side = times
	case kind&(timeKinds|mention.Number) == 0 && (question.Where || times != question.Sides) && isSingle(asPlace(question.Sides)) && c.Lead == "" && !question.When:
		c.Side = asPlace(question.Sides)
	}
	return c
}

// giveRoles works out the role of each leaf of one object, if the person mentioned any of them.
func (s *search) giveRoles(siblings []*leaf, tool string) {
	if !slices.ContainsFunc(siblings, func(l *leaf) bool {
		return slices.ContainsFunc(l.tallies, func(t *tally) bool { return t.said != nil })
	}) {
		return
	}
	// sides holds those that the siblings have: of places first, and then of times.
	var sides [2]mention.Side
	ends, paying, hasUnit := [2][]string{}, s.named(tool).Units&mention.InMoney != 0, false
	for _, l := range siblings {
		l.role.nouns = s.named(l.name).nouns
		isTime := btoi(l.key.Kind&timeKinds != 0)
		if l.role.side = s.sideOf(l); l.role.side&(mention.To|mention.End) != 0 {
			ends[isTime] = l.role.nouns
		}
		sides[isTime] |= l.role.side
		paying, hasUnit = paying || s.named(l.name).Units&mention.InMoney != 0, hasUnit || slices.Contains(l.role.nouns, "unit")
	}
	for _, l := range siblings {
		isTime := btoi(l.key.Kind&timeKinds != 0)
		// Beside "recipient_account", a plain "account" is the sender's.
		if end := ends[isTime]; l.role.side == 0 && l.key.Kind != mention.Number && len(end) > 1 && slices.Equal(end[1:], l.role.nouns) {
			l.role.side = [...]mention.Side{mention.From, mention.Start}[isTime]
		}
		switch {
		case isTime == 1:
			l.role.side, l.role.wrongSides = sidesOfTime(l.role.side, sides[1], l.key.Kind == mention.Date)
		case l.key.Kind == mention.Number && !hasUnit && !s.named(l.name).isID:
			l.role.unit, l.role.wrongUnits = s.unitsOf(l, paying)
			l.role.isExactSum = l.role.unit == mention.InMoney && s.named(l.name).Amount &&
				!s.named(l.name).Limits && !s.named(l.parent).Limits && !s.named(tool).Limits && !s.described(l.description).Limits
		case l.role.side != 0 && !s.named(tool).Collects:
			l.role.side, l.role.wrongSides = sidesOfPlace(l.role.side, l.isChoice)
		}
	}
}

// sideOf takes the side from the leaf's name, or else its parent's, or else its description if that names only one.
func (s *search) sideOf(l *leaf) mention.Side {
	named := cmp.Or(s.named(l.name).Side, s.named(l.parent).Side)
	described := s.described(l.description)
	switch {
	case l.key.Kind == mention.Number:
		return 0
	case l.key.Kind&timeKinds != 0 && isSingle(described.Sides):
		return asTime(cmp.Or(named, described.Side&^(mention.From|mention.To)))
	case l.key.Kind&timeKinds != 0:
		return asTime(named)
	case isSingle(described.Sides) && (described.Where || described.Side&(mention.From|mention.To) != 0):
		return asPlace(cmp.Or(named, described.Side))
	}
	return asPlace(named)
}

// sidesOfPlace takes "my" and "her" for the sides of a transfer only where the value is a choice, such as a type of account.
func sidesOfPlace(own mention.Side, isChoice bool) (right, wrong mention.Side) {
	right, wrong = mention.From, mention.To
	if isChoice {
		right, wrong = right|mention.Mine, wrong|mention.Theirs
	}
	if own == mention.To {
		return wrong, right
	}
	return right, wrong
}

// sidesOfTime allows for stays, where one arrives at the start and leaves at the end, and for journeys, where it is the other way round.
func sidesOfTime(own, siblings mention.Side, isDay bool) (right, wrong mention.Side) {
	has := func(side mention.Side) bool { return siblings&side != 0 }
	switch {
	case own == mention.Leave && has(mention.Arrive):
		return own, mention.Arrive
	case own == mention.Leave && isDay:
		return own | mention.Start, mention.End
	case own == mention.Leave:
		return own, mention.Arrive | mention.End
	case own == mention.Arrive:
		return own, mention.Leave
	case own == mention.Start:
		return own, mention.End
	case own == mention.End && has(mention.Leave):
		return own, mention.Start | mention.Leave
	case own == mention.End:
		return own, mention.Start | mention.Arrive
	}
	return 0, 0
}

// unitsOf takes the unit from the leaf's name, or else its description. paying means that the call is about money.
func (s *search) unitsOf(l *leaf, paying bool) (right, wrong mention.Unit) {
	const counted = mention.InMoney | mention.InPeople | mention.InRooms | mention.InStars | mention.InPercent | mention.InTime | mention.AsLabel | mention.AsHearsay
	named, described := s.named(l.name), s.described(l.description)
	switch right = named.Units; {
	case named.Label:
		return right, 0
	case right == 0 && named.Amount && (paying || described.Units&mention.InMoney != 0), right == mention.InMoney:
		return mention.InMoney, ^mention.InMoney
	case right == 0 && named.Amount:
		return described.Units, (mention.InTime | mention.InPercent | mention.AsLabel | mention.AsHearsay) &^ described.Units
	case right == 0 && described.Unit != mention.InMoney:
		right = described.Unit
	}
	if right == 0 {
		return 0, 0
	}
	return right, counted &^ right &^ (described.Units & mention.InTime)
}
