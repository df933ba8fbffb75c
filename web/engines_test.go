package web_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/api"
)

func (d driver) sees(t *testing.T, selector, text string) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if d.evaluate(fmt.Sprintf(`String([...document.querySelectorAll(%q)].some(e => e.offsetHeight > 0 && e.textContent.includes(%q)))`, selector, text)) == "true" {
			return
		}
	}
	t.Fatalf("%s never had %q. The page says:\n%s", selector, text, d.evaluate(`document.body.innerText + '\nThe focused control holds ' + document.activeElement.value`))
}

func (d driver) click(t *testing.T, selector string) {
	t.Helper()
	d.sees(t, selector+`:not([aria-disabled="true"])`, "")
	var x, y int
	_, err := fmt.Sscan(d.evaluate(fmt.Sprintf(`(e => {
		e.scrollIntoView({block: 'center'});
		const box = e.getBoundingClientRect();
		return Math.round(box.x + box.width / 2) + ' ' + Math.round(box.y + box.height / 2);
	})(document.querySelector(%q))`, selector)), &x, &y)
	must(t, err)
	d.perform(object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": []object{
		{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

func (d driver) typeOver(t *testing.T, selector, text string) {
	t.Helper()
	d.sees(t, selector, "")
	d.evaluate(fmt.Sprintf(`String((e => (e.focus(), e.select()))(document.querySelector(%q)))`, selector))
	var keys []object
	for key := range strings.SplitSeq(text, "") {
		keys = append(keys, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	d.perform(object{"type": "key", "id": "keyboard", "actions": keys})
	// WebKit's driver answers before the last key has arrived.
	d.sees(t, ".preview .value", text)
}

func TestACardIsReadAmendedAndApprovedInOtherEngines(t *testing.T) {
	for name, start := range map[string]func(*testing.T) driver{"Firefox": startFirefox, "WebKit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			const long, amended = "9007199254740993", "399.999999999999999999999"
			s := startService(t)
			invoice := s.file(plantedInvoice)
			id := s.file(call(`{"count": `+long+`, "rate": 400.123456789012345678901, "lines": [{"id": `+long+`, "qty": 1}]}`, ""))
			d := start(t)
			d.navigate(s.URL + "/#token=" + s.Reviewer("ana"))
			d.sees(t, ".connection", "Live")

			d.click(t, row(invoice))
			d.sees(t, field("invoiceNo", ".doubt ins"), "17")
			d.sees(t, field("iban", ".origin"), "Untrusted, from read_email")

			d.navigate(api.ReviewURL(s.URL, id))
			d.sees(t, field("count", ".value"), long)
			d.click(t, "#amend")
			d.typeOver(t, field("rate", ".control"), amended)
			d.click(t, field("lines/0/qty", ".edit"))
			d.typeOver(t, field("lines/0/qty", ".control"), "6")
			d.click(t, "#confirm")

			d.sees(t, ".decision", "Amended and approved by you")
			d.sees(t, field("rate", ".value"), amended)
			equal(t, "values", spelled(s.record(id).Values), map[string]string{"count": long, "rate": amended, "lines": `[{"id":` + long + `,"qty":6}]`})
		})
	}
}

func TestLongNumbersStayWholeInABrowserWithoutRawJSON(t *testing.T) {
	s := startService(t)
	s.file(`{"tool": "tally", "userId": "ana", "args": {"count": 9007199254740993}}`)
	p := newTab(t)
	p.beforeEachLoad(`delete JSON.rawJSON; delete JSON.isRawJSON`)
	s.signIn(p, s.Reviewer("ana")).sees(field("count", ".value"), "9007199254740993")
}

func TestExactNumbersAndTextThatLooksLikeThemBothStayAsTheyAre(t *testing.T) {
	s := startService(t)
	texts := map[string]string{"plain": `[1.50,2e3]`, "quoted": `say ":1.50, or`, "slashed": `,1.0]\`, "both": `\":1.10}`, "[1.0]": "a key"}
	numbers := map[string]string{"zeros": "1.50", "minus": "-0", "power": "1e-3", "__proto__": "0.10"}
	args := strings.TrimSuffix(asJSON(texts), "}")
	for name, digits := range numbers {
		args += fmt.Sprintf(",%q:%s", name, digits)
	}
	p, _ := s.openCard(call(args+`, "list": [2.50,3.50]}`, ""))

	want := map[string]string{"list/0": "2.50", "list/1": "3.50"}
	maps.Copy(want, texts)
	maps.Copy(want, numbers)
	for name, text := range want {
		p.until(`document.querySelector(%q)?.textContent === %q`, field(name, ".value"), text)
	}
}
