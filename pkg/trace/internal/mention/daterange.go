package mention

import (
	"cmp"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readDateRange reads two dates that share their month or year: "May 5-7", "4 to 22 June 2027", "Feb 28 to March 1".
func (t *Text) readDateRange(i int, first written) int {
	if first.end == 0 || first.swappable {
		return 0
	}
	joined := t.Is(first.end, '-', lex.To, lex.Until, '~')
	listed := t.Is(first.end, lex.And, lex.Or, '&')
	if !joined && !listed {
		return 0
	}
	start := t.skip(first.end+1, lex.The)
	last := t.writtenDate(start)
	if last.end == 0 || last.swappable || first.month == 0 && last.month == 0 || first.year != 0 && last.year != 0 {
		return 0
	}
	between := t.Is(i-1, lex.Between) || t.Is(i-2, lex.Between)
	if last.month == 0 {
		last.year, last.end, last.relative = t.yearOr(last.end)
		if !t.isRangeEnd(start, last, joined || between) {
			return 0
		}
	} else if _, _, isOrdinal := t.dayOfMonth(i); first.month == 0 && (first.day >= last.day || t.At(start).Kind == lex.Month || !isOrdinal && (listed && !between || t.Is(i-1, lex.For))) {
		return 0
	}
	from, to := t.resolveRange(first, last, joined || between)
	if !t.dateEnds(last.end) || !from.known || !to.known {
		return 0
	}
	from.Span, to.Span = Span{i, first.end}, Span{start, last.end}
	t.keep(from)
	t.keep(to)
	return last.end
}

// yearOr is like year, but its end is i if no year is there.
func (t *Text) yearOr(i int) (year, end int, relative bool) {
	year, end, relative = t.year(i)
	return year, max(end, i), relative
}

// isRangeEnd tells the 7 of "May 5 to 7" from that of "May 5 to 7 people" and "May 5 - 7:30".
func (t *Text) isRangeEnd(i int, w written, ranged bool) bool {
	_, end, isOrdinal := t.dayOfMonth(i)
	if isOrdinal {
		return t.At(i).IsDigits() || !t.ContentWord(end)
	}
	return w.year != 0 || ranged && t.At(i).IsDigits() && (t.Glued(i) || !t.ContentWord(end)) && !t.face(i).firm
}

func (t *Text) resolveRange(first, last written, ordered bool) (from, to day) {
	if first.month = cmp.Or(first.month, last.month); last.month == 0 && last.year != 0 {
		last.month = first.month
	}
	if first.year == 0 && last.year != 0 {
		to = t.resolve(last)
		n, valid := first.nearest(to.first+1, -1)
		if !ordered {
			n, valid = dayNumber(last.year, first.month, first.day)
		}
		return day{first: n, known: valid, relative: to.relative}, to
	}
	from = t.resolve(first)
	if !ordered && last.month != 0 && first.year == 0 {
		return from, t.resolve(last)
	}
	to = from.shifted(func(start int) int {
		n, _ := last.nearest(start, 1)
		return n
	})
	// "Move it from May 20 to May 5" is no range.
	if last.month != 0 && to.first > addMonths(from.first, 9) || last.month == 0 && last.day < first.day && to.first > from.first+14 {
		last.year, last.month = first.year, cmp.Or(last.month, first.month)
		to = t.resolve(last)
	}
	return from, to
}
