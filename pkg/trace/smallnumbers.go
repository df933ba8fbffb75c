package trace

import (
	"slices"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A smallNumber is in almost any result by chance, so it counts there only under a key with the same topic.
type smallNumber struct{ number, topic string }

// anyTopic marks a number that has no JSON key, such as a list item. It can match any argument.
const anyTopic = "*"

func isSmall(number string) bool {
	return len(strings.TrimPrefix(number, "-")) <= 2
}

func (s *search) isResult() bool { return s.at.voice == record || s.at.voice == stranger }

func (s *search) foundSmall(v mention.Value, whole bool) {
	topics := append(make([]string, 0, 8), s.named(s.at.path.key).topics...)
	s.situated = true
	start, end := s.bytes(v.Span)
	switch alone := end-start == len(s.at.text); {
	case v.Form == mention.Money:
		topics = append(topics, "amount")
	case alone && s.at.path.key == "" || !alone && len(v.Text) > 1 && s.at.voice != prompt || s.Messages[s.at.message].Role == RoleUser:
		topics = append(topics, anyTopic)
	case !alone:
		for _, word := range s.text.Neighbours(v.Span) {
			topics = append(topics, topicOf(word))
		}
	}
	if !whole && v.Form == mention.Money {
		topics = append(topics, anyTopic)
	}
	for _, topic := range topics {
		s.note(s.bySmall[smallNumber{v.Text, topic}], v, whole)
	}
}

// topicsSought are those under which a result may hold the value of key. A bare "id" may be any id.
func topicsSought(key *term) []string {
	topics := append(slices.Clip(key.topics), anyTopic)
	if slices.Contains(key.nouns, "id") {
		topics = append(topics, "id")
	}
	return topics
}

// topicsOf leaves out the words that say nothing of what is counted, unless the key has no others.
func topicsOf(words []string) (topics []string) {
	if len(words) > 1 && (slices.Contains(words, "id") || slices.Contains(words, "page")) {
		return []string{strings.Join(words, " ")}
	}
	for i, word := range words {
		if len(words) == 1 || word == "total" && i > 0 || !slices.Contains([]string{"of", "no", "num", "number", "n", "count", "total", "value", "max", "min", "new", "the", "in", "per"}, word) {
			topics = append(topics, topicOf(word))
		}
	}
	return topics
}

func topicOf(word string) string {
	switch word = singular(word); word {
	case "total", "subtotal", "price", "cost", "fee", "balance", "sum", "due", "fare", "charge", "refund", "paid", "payment":
		return "amount"
	case "qty", "unit", "piece", "pc":
		return "quantity"
	case "bag", "luggage":
		return "baggage"
	}
	return word
}
