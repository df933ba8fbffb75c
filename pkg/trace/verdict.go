package trace

import (
	"cmp"
	"slices"
)

// A verdict is what the sightings of a value come to.
type verdict struct {
	origin Origin
	// source is the sighting that gives the origin.
	source             *sighting
	negated, lookalike *sighting
	// latest is the person's last mention of the value in a role that fits, and misfit a mention in a role that does not.
	latest, misfit *saying
	// changed is the mention that took the value's place, and mismatch what the value's own row has in its place.
	changed  *rival
	mismatch *cell
	shown    bool
	// echoed means that a trusted result held the value, but only after the model had passed it.
	echoed bool
	// couldHold is where a result would have vouched for the value, if its tool were trusted.
	couldHold *sighting
}

// weigh picks the first origin that applies: Person, System, Untrusted, then Model. The model's own messages
// only ever set stated, and its arguments only ever set passed, so they never make a value more trusted.
func weigh(tallies []*tally, said []*saying, lastWritten int, r role) verdict {
	var all tally
	for _, t := range tallies {
		first(&all.passed, t.passed)
		first(&all.stated, t.stated)
	}
	v := verdict{origin: Model, shown: all.stated > 0 && all.stated <= lastWritten}
	notPassedBy := func(at *sighting) bool { return at.voice == prompt || all.passed == 0 || at.message+1 < all.passed }
	for _, t := range tallies {
		if all.heard = earlier(all.heard, t.heard); t.couldHold != nil && notPassedBy(t.couldHold) {
			v.couldHold = earlier(v.couldHold, t.couldHold)
		}
		if t.held != nil && notPassedBy(t.held) {
			all.held = earlier(all.held, t.held)
		} else if t.held != nil {
			v.echoed = true
		}
	}
	switch v.weighSayings(said, r); {
	case v.source != nil:
		v.origin, v.negated = Person, nil
	case all.held != nil:
		v.origin, v.source = System, all.held
	case all.heard != nil:
		v.origin, v.source = Untrusted, all.heard
	}
	return v
}

// weighPart weighs a part of a value, which has no role of its own.
func weighPart(tallies ...*tally) verdict { return weigh(tallies, sayingsOf(tallies), 0, role{}) }

// sayingsOf returns the person's mentions of a value, oldest first.
func sayingsOf(tallies []*tally) (said []*saying) {
	for _, t := range tallies {
		said = slices.Grow(said, len(t.said))
		for i := range t.said {
			said = append(said, &t.said[i])
		}
	}
	slices.SortStableFunc(said, func(a, b *saying) int {
		return cmp.Or(a.message-b.message, a.offset+a.start-b.offset-b.start)
	})
	return said
}

// weighSayings picks the source among the mentions since the person last ruled the value out.
// It prefers a role that fits the argument, and then a spelling with only one reading.
func (v *verdict) weighSayings(said []*saying, r role) {
	best := -1
	for _, at := range slices.Backward(said) {
		fit := r.fit(at.cue)
		if at.negated && fit != contradicts {
			v.negated = &at.sighting
			break
		}
		if at.negated {
			continue // "Not from York" says nothing of York as the destination.
		}
		if fit == contradicts && v.misfit == nil {
			v.misfit = at
		} else if fit != contradicts && v.latest == nil {
			v.latest = at
		}
		if rank := 2*int(fit) + btoi(at.other.Kind == 0); rank > best {
			v.source, best = &at.sighting, rank
		}
	}
	if best >= 2*int(agrees) {
		v.misfit = nil
	}
}

func earlier(a, b *sighting) *sighting {
	if a == nil || b != nil && b.message < a.message {
		return b
	}
	return a
}

func (l *leaf) judge(lastWritten int) {
	said := sayingsOf(l.tallies)
	for _, option := range l.options {
		// The "economy" of "basic economy" is no mention of economy, if both are values of the enum.
		for _, longer := range sayingsOf(option.tallies) {
			said = slices.DeleteFunc(said, func(own *saying) bool {
				return own.overlaps(&longer.sighting) && len(own.words()) < len(longer.words())
			})
		}
	}
	l.verdict = weigh(l.tallies, said, lastWritten, l.role)
	switch {
	case l.vouched && l.origin != Person:
		l.origin, l.source = System, nil
	case l.origin == Untrusted && (l.isChoice || l.isDefault):
		// The schema offered the value, so meeting it in a page or an email shows nothing.
		l.origin, l.source = Model, nil
	}
}
