package docket

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// resubmitWithin is how long an expired entry keeps its sensitive values, which a resubmission needs.
const resubmitWithin = 24 * time.Hour

// scrubberOf returns the one Scrubber for all the text that is stored with p.
func (g *Gate) scrubberOf(p *Proposal, now time.Time) *trace.Scrubber {
	secrets := slices.AppendSeq(slices.Clip(p.AlsoScrub), maps.Values(p.Secrets))
	if g.cfg.Tracing != nil {
		secrets = append(secrets, g.cfg.Tracing.Omitted(p.Messages)...)
	}
	visible := []affidavit.Value{p.Args, affidavit.Text(p.EntityID)}
	for _, evidence := range p.Evidence {
		visible = append(visible, evidence.Value)
	}
	for _, field := range p.Prepared {
		visible = append(visible, field.Value)
	}
	return trace.NewScrubber(secrets, visible, now)
}

// Scrubber returns a Scrubber for text that is added to r, such as a reason.
func (r *Record) Scrubber() *trace.Scrubber {
	visible := append(slices.Collect(maps.Values(r.Values())), affidavit.Text(orEmpty(r.Affidavit.EntityID)))
	return trace.NewScrubber(slices.Collect(maps.Values(r.Secrets)), visible, r.FiledAt.Time())
}

var (
	// declaredName is a step to a property or a definition, whose name could be that of a keyword.
	declaredName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/(properties|\$defs|definitions)/[^/]*`) })
	annotation   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/(default|examples|description|title)(/|$)`) })
)

// scrubDeclaration cleans what r stores of its tool, since a key is often its argument's default or the only value of its enum.
func (r *Record) scrubDeclaration(scrubber *trace.Scrubber) {
	for i, spec := range r.Fields {
		r.Fields[i].Description = scrubber.Scrub(spec.Description)
		if slices.ContainsFunc(spec.AllowedValues, func(v affidavit.Value) bool { return scrubber.Repeats().ScrubValue(v) != v }) {
			r.Fields[i].AllowedValues, r.Fields[i].Kind = nil, KindJSON
		}
	}
	// Most schemas need no walk. An escape such as \n could hide the start of a credential from this quick look.
	if text := r.Schema.String(); !strings.Contains(text, `\`) && scrubber.Scrub(text) == text {
		return
	}
	cleaned := map[string]affidavit.Value{}
	for at, leaf := range pointer.Leaves("", r.Schema) {
		if annotation().MatchString(declaredName().ReplaceAllString(at, "")) {
			cleaned[at] = scrubber.ScrubValue(leaf)
		}
	}
	if schema, err := pointer.Set(r.Schema, cleaned); err == nil {
		r.Schema = schema
	}
}

// eraseSecrets leaves a placeholder for each sensitive value of a new version of a record.
func (r *Record) eraseSecrets() {
	if !r.holdsSecrets() {
		return
	}
	// Until now the schema's enums and patterns had to stay whole, since amendments were checked against them.
	r.Schema = r.Scrubber().Repeats().ScrubValue(r.Schema)
	erased := make(trace.Secrets, len(r.Secrets))
	for at := range r.Secrets {
		erased[at] = affidavit.Text(trace.Hidden)
	}
	r.Secrets, r.Erased = erased, true
}

func (r *Record) holdsSecrets() bool { return len(r.Secrets) > 0 && !r.Erased }

// secretsNeededUntil returns when the sensitive values of a settled record stop being of use to
// anyone. It returns false for an approval that has no deadline, or whose write may be under way.
func (r *Record) secretsNeededUntil() (until time.Time, known bool) {
	switch {
	case r.AwaitsExecution() && (r.Claim != nil || r.ClaimBy == nil):
		return time.Time{}, false
	case r.AwaitsExecution():
		return r.ClaimBy.Time().Add(time.Millisecond), true
	case r.Status == Expired && r.Lineage.SupersededBy == nil:
		return r.ExpiresAt.Time().Add(resubmitWithin), true
	default:
		return r.DecidedAt.Time(), true
	}
}

// hiddenRepeats returns the pointers of the values that are hidden only because they repeat a
// sensitive one. A model could hide an account that way, so a person is told of each.
func (r *Record) hiddenRepeats() []string {
	if len(r.Secrets) == 0 || r.Sensitive == nil && r.Schema.IsNull() {
		return nil
	}
	declared := pointer.Select(affidavit.Object(r.Values()), r.Sensitive)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Secrets)), func(at string) bool {
		_, isDeclared := declared[at]
		return isDeclared
	})
}

// checkSecretsStay refuses edits that set, change, move, drop or spell out a sensitive value.
func (r *Record) checkSecretsStay(amended *Record, edits affidavit.Amendments) error {
	if len(r.Secrets)+len(r.Sensitive) == 0 {
		return nil
	}
	before, after := affidavit.Object(r.Values()), affidavit.Object(amended.Values())
	guarded := slices.Collect(maps.Keys(r.Secrets))
	for at, value := range pointer.Select(after, r.Sensitive) {
		if !value.IsBlank() {
			guarded = append(guarded, at)
		}
	}
	for _, at := range slices.Sorted(slices.Values(guarded)) {
		whole := outermostReplacedItem(before, at, edits)
		was, _ := pointer.Get(before, whole)
		if is, found := pointer.Get(after, whole); !found || !is.Equal(was) {
			return Refuse(ErrInvalidField, "%.256q is sensitive, so it cannot be amended or moved; amend what is beside it by pointer", at)
		}
	}
	// To refuse a short secret would let a reviewer guess it.
	telling := r.Scrubber().Repeats()
	hidden := func(v affidavit.Value) int { return strings.Count(telling.ScrubValue(v).String(), trace.Hidden) }
	if hidden(after) > hidden(before) {
		return Refuse(ErrInvalidField, "the amendments repeat a sensitive value, or its placeholder")
	}
	return nil
}

// outermostReplacedItem returns the item of a list that holds a secret and that an edit
// replaces, or else the secret itself. Placeholders all look alike, so only the rest of
// such an item shows whether it has changed places.
func outermostReplacedItem(values affidavit.Value, secret string, edits affidavit.Amendments) string {
	at, replaced := "", false
	for rest := secret; rest != ""; {
		var token string
		token, rest = pointer.Cut(rest)
		_, byName := edits[token]
		isItem := values.Type() == affidavit.TypeArray
		values, _ = pointer.Get(values, pointer.To("", token))
		_, byPointer := edits[pointer.To(at, token)]
		replaced, at = replaced || byPointer || byName && at == "", pointer.To(at, token)
		if isItem && replaced {
			break
		}
	}
	return at
}
