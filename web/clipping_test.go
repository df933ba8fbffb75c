package web_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// clippedValues lists the values whose text has no width, or reaches outside a box that clips it or outside the window.
const clippedValues = `[...document.querySelectorAll('.card .value')].filter((value) => value.checkVisibility() && value.textContent.trim()).filter((value) => {
	const range = document.createRange();
	range.selectNodeContents(value);
	const text = range.getBoundingClientRect();
	let outside = text.width < 1 || text.left < -1 || text.right > innerWidth + 1;
	for (let box = value; box; box = box.parentElement) {
		const { left, right } = box.getBoundingClientRect();
		if (getComputedStyle(box).overflowX !== 'visible' && getComputedStyle(box).display !== 'inline') outside ||= text.left < left - 1 || text.right > right + 1;
	}
	return outside;
}).map((value) => value.closest('[data-pointer]')?.dataset.pointer + ' ' + value.textContent)`

// shaped returns a value of a shape that the seed chooses. Its leaves come from numbers, so that two calls differ only in those.
func shaped(shape, numbers *rand.Rand, depth int) string {
	keys := []string{"sku", "qty", "unit_price", "total", "tax", "discount", "note", strings.Repeat("a_very_long_key_", 5)}
	switch kind := shape.IntN(7); {
	case depth > 0 && kind < 3:
		seed, columns := shape.Uint64(), 2+shape.IntN(len(keys)-1)
		rows := make([]string, 1+kind)
		for i := range rows {
			var cells []string
			for column, key := range keys[:columns] {
				cells = append(cells, fmt.Sprintf("%q: %s", key, shaped(rand.New(rand.NewPCG(seed, uint64(column))), numbers, (depth-1)*(column%2))))
			}
			rows[i] = "{" + strings.Join(cells, ",") + "}"
		}
		if kind == 0 {
			return rows[0]
		}
		return "[" + strings.Join(rows, ",") + "]"
	case kind == 3:
		return fmt.Sprintf(`{"amount": "10710%d.19", "currency": "USD"}`, numbers.IntN(2))
	case kind == 4:
		return fmt.Sprint("900719925474099300000000000", numbers.IntN(2))
	case kind == 5:
		return fmt.Sprintf(`"https://example.com/%s/%d"`, strings.Repeat("path", 12), numbers.IntN(2))
	default:
		return fmt.Sprintf("10710%d.19", numbers.IntN(2))
	}
}

func TestNoValueIsClippedAtAnyWidth(t *testing.T) {
	s := startService(t)
	p := s.open(s.Reviewer("ana"))
	for seed := range uint64(16) {
		lines := func(numbers uint64) string {
			shape := rand.New(rand.NewPCG(seed, 1))
			return fmt.Sprintf(`"first": %s, "second": %s`, shaped(shape, rand.New(rand.NewPCG(numbers, 1)), 3), shaped(shape, rand.New(rand.NewPCG(numbers, 2)), 2))
		}
		filing := call("{"+lines(1)+"}", "")
		if seed%2 == 1 {
			filing = orderUpdate(lines(2), lines(1))
		}
		s.show(p, s.file(filing))
		p.sees(".card .value", "")
		for _, width := range []int64{320, 375, 768, 1024, 1280, 1920} {
			p.resize(width, 860, 1)
			eval[bool](p, `new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(drawn, 0, true))))`)
			equal(t, fmt.Sprintf("what card %d clips at %d px", seed, width), eval[[]string](p, "%s", clippedValues), []string{})
		}
	}
}

func TestNoValueIsClippedWhileATableIsEditedOnAPhone(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(orderUpdate("", `"lines": `+orderLines(3, nil)))
	p.resize(375, 740, 1)
	p.click("#amend")
	p.click(field("lines/0/qty", ".edit"))
	p.fill(field("lines/0/qty", ".control"), "7")
	p.click(field("lines/0/sku", ".edit"))
	p.fill(field("lines/0/sku", ".control"), "SKU-2")
	p.sees(field("lines/0/sku", ".preview"), "SKU-2")
	equal(t, "what is clipped", eval[[]string](p, "%s", clippedValues), []string{})
}

func TestASourceThatAColumnSharesIsSaidOnce(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(call(`{"lines": `+orderLines(40, nil)+`}`, `"utterance": "Order the usual",`))
	if sources := p.count(".card .origin"); sources == 0 || sources > 3 {
		t.Errorf("a table of three columns names %d sources", sources)
	}
}

func TestNoValueIsClippedOnceALongTextInATableIsUnfolded(t *testing.T) {
	note := strings.Repeat("Leave it at the door. ", 70) + "https://example.com/" + strings.Repeat("path", 60)
	p, _ := startService(t).openCard(call(fmt.Sprintf(`{"lines": [{"note": %q, "total": 107101.19}]}`, note), ""))
	p.click(field("lines/0/note", ".unfold"))
	p.sees(field("lines/0/note", ".value"), "pathpath")
	equal(t, "what is clipped", eval[[]string](p, "%s", clippedValues), []string{})
}
