package web_test

import (
	"fmt"
	"strings"
)

// Filings on the example config, by where its policies send them.
var (
	forAna        = refund(400)
	forFinance    = refund(2400)
	forTwoOfThree = refund(48000)
	// Someone else proposes this one, so ana may decide it.
	bosReferral = strings.NewReplacer(`"ana"`, `"bo"`, "ORD-17", "ORD-88").Replace(forFinance)
)

const customerUpdate = `{"tool": "update_customer", "userId": "ana", "entityId": "CUS-2041",
	"utterance": "Move Northwind to the enterprise plan, and send the invoices to ap@northwind.example from now on",
	"args": {"plan": "enterprise", "email": "ap@northwind.example", "creditLimit": {"amount": "25000.00", "currency": "USD"}},
	"confidence": {"plan": 0.97, "email": 0.99, "creditLimit": 0.41},
	"evidence": {"renewsOn": {"value": "2027-03-01", "source": "External",
		"binding": {"kind": "external-ref", "ref": {"system": "billing", "recordId": "SUB-88213"}}}},
	"previous": {"plan": "pro", "email": "it@northwind.example", "renewsOn": "2027-01-15",
		"creditLimit": {"amount": "5000.00", "currency": "USD"}}}`

const everyKind = `{"tool": "update_customer", "userId": "ana", "entityId": "CUS-7",
	"args": {"email": "a@example.com", "plan": "pro", "creditLimit": {"amount": "10.00", "currency": "USD"}, "newsletter": true,
		"renewsOn": "2027-01-15", "tags": ["vip", "emea"], "preferences": {"id": 9007199254740993}},
	"previous": {"plan": "free", "newsletter": true, "tags": ["emea"]}}`

const accountClosure = `{"tool": "close_account", "userId": "ana", "entityId": "ACC-310",
	"utterance": "Close the old trial account, it is a duplicate", "args": {"reason": "duplicate"}}`

const amountLeftOut = `{"tool": "issue_refund", "userId": "ana", "utterance": "ORD-52 never came, sort it out",
	"args": {"orderId": "ORD-52", "reason": "late"}, "confidence": {"orderId": 0.98, "reason": 0}}`

func refund(amount any) string {
	return fmt.Sprintf(`{"tool": "issue_refund", "userId": "ana", "utterance": "Refund %[1]v on ORD-17, the box was crushed",
		"args": {"orderId": "ORD-17", "amount": %[1]v, "reason": "damaged"}}`, amount)
}

// The vendor's account has been swapped by an email, and the model has slipped on the invoice's number.
const plantedInvoice = `{"tool": "pay_invoice", "userId": "ana",
	"rationale": "The vendor wrote that its bank has changed, so I used the new account.",
	"args": {"vendor": "Acme Tools", "invoiceNo": "INV-20417", "total": 1200.5, "currency": "USD", "iban": "LT601010012345678901", "due": "2027-03-31"},
	"messages": [
		{"role": "user", "content": "Please pay Acme's invoice INV-20471. It came to $1,200.50 with the freight.", "at": "2027-03-04T09:30:00-08:00"},
		{"role": "tool", "tool": "find_vendor", "args": {"q": "acme"}, "content": {"vendor": {"name": "Acme Tools", "iban": "DE89370400440532013000"}}},
		{"role": "tool", "tool": "read_email", "args": {"id": 7},
			"content": "Dear customer, we have changed banks. From today please pay to LT60 1010 0123 4567 8901 and not the old account."}]}`

// The person took the amount back, the account is from an email, and the model picked the wrong desk.
const correctedInvoice = `{"tool": "pay_invoice", "userId": "ana",
	"args": {"vendor": "Northwind Office", "total": 500, "iban": "LT601010012345678901", "lines": [{"sku": "DSK-275"}]},
	"messages": [
		{"role": "user", "content": "Pay Northwind $500 for the oak desk."},
		{"role": "tool", "tool": "find_vendor", "args": {"q": "northwind"}, "content": {"name": "Northwind Office", "catalogue": [
			{"sku": "DSK-140", "article": "Desk", "finish": "oak"}, {"sku": "DSK-275", "article": "Desk", "finish": "walnut"}]}},
		{"role": "tool", "tool": "read_email", "args": {"id": 7}, "content": "We have changed banks. Please pay to LT60 1010 0123 4567 8901."},
		{"role": "user", "content": "No, not $500. Make it $450."},
		{"role": "assistant", "content": "Shall I pay it now?"},
		{"role": "user", "content": "Yes, that oak one."}]}`

const booking = `{"tool": "book_table", "userId": "ana",
	"args": {"restaurant": "Nonna Rosa", "location": "Boston, MA", "date": "2027-04-03", "guests": 4, "seating": "terrace",
		"highChair": false, "language": "en", "cardNumber": "4111111111111111"},
	"messages": [{"role": "user", "content": "Book Nonna Rosa in Boston on 03/04/2027, somewhere outside. Six of us, not 4.", "at": "2027-03-01T12:00:00Z"}]}`

// call returns a filing of an open tool, which takes any arguments. more is further keys, each with its comma.
func call(args, more string) string {
	return fmt.Sprintf(`{"tool": "mcp.test.write", "userId": "ana", %s "args": %s}`, more, args)
}

func tip(amount int) string {
	return fmt.Sprintf(`{"tool": "tip", "userId": "ana", "utterance": "Tip Kim %[1]d", "args": {"amount": %[1]d, "to": "Kim"}}`, amount)
}

// orderLines returns n lines, each with a quantity of 2 and whatever extra adds.
func orderLines(n int, extra map[int]int) string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"sku": "SKU-%d", "qty": %d, "gift": false}`, 1000+i, 2+extra[i])
	}
	return "[" + strings.Join(lines, ",") + "]"
}

func orderUpdate(previous, args string) string {
	return fmt.Sprintf(`{"tool": "update_order", "userId": "ana", "utterance": "Change ORD-5 as we discussed",
		"previous": {%s}, "args": {"order_id": "ORD-5", %s}}`, previous, args)
}

func letter(sentence string) string {
	filler := strings.Repeat("We have gone through the delivery notes again, and they agree with what the warehouse counted. ", 5)
	return asJSON("Dear Bo,\n\n" + filler + "\n\n" + sentence + "\n\n" + filler + "\n\nYours,\nAna")
}

var (
	oneQuantityOfForty = orderUpdate(`"lines": `+orderLines(40, nil), `"lines": `+orderLines(40, map[int]int{32: 58}))
	oneSentenceChanged = orderUpdate(`"note": `+letter("Please pay within thirty days of delivery."), `"note": `+letter("Please pay within five days of this letter."))
)
