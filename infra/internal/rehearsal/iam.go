package rehearsal

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// A statement allows actions on resources. The rig knows the conditions on an item's key, and no others.
type statement struct {
	Action, Resource texts
	Condition        map[string]map[string]texts
}

// right names an action as s allows it, such as "dynamodb:PutItem on pointer#*".
func (s statement) right(action string) string {
	if only, except := s.keys(); only != nil {
		return action + " on " + strings.Join(only, ", ")
	} else if except != nil {
		return action + " except on " + strings.Join(except, ", ")
	} else if s.keyless() {
		return action + " with no key"
	}
	return action
}

const leadingKeys = "dynamodb:LeadingKeys"

func (s statement) keys() (only, except []string) {
	return s.Condition["ForAnyValue:StringLike"][leadingKeys], s.Condition["ForAllValues:StringNotLike"][leadingKeys]
}

func (s statement) keyless() bool { return s.Condition["Null"][leadingKeys] != nil }

func (s statement) allows(a access) bool {
	only, except := s.keys()
	keyFits := (only == nil || matches(only, a.itemKey)) && !matches(except, a.itemKey) && (!s.keyless() || a.itemKey == "")
	return matches(s.Action, a.action) && matches(s.Resource, a.resource) && keyFits
}

func (r *Rig) statementsOf(role string) (all []statement) {
	for _, policy := range each[struct {
		Roles          []string
		PolicyDocument struct{ Statement []statement }
	}](r, "IAM::Policy") {
		if slices.Contains(policy.Roles, role) {
			all = append(all, policy.PolicyDocument.Statement...)
		}
	}
	return all
}

// permit reports whether fn's role allows an access, and ends the rehearsal if not.
func (r *Rig) permit(fn *function, a access) (allowed bool) {
	for _, s := range fn.statements {
		if s.allows(a) {
			allowed = true
			fn.used.Store(s.right(a.action), true)
		}
	}
	if !allowed {
		r.fault("the role of %s does not allow %s on %s %s", fn.name, a.action, a.resource, a.itemKey)
	}
	return allowed
}

// Unused lists the rights that a function has to a service, and has not used.
func (r *Rig) Unused(logicalID, service string) (unused []string) {
	fn := r.functions[r.Name(logicalID)]
	for _, s := range fn.statements {
		for _, action := range s.Action {
			if _, used := fn.used.Load(s.right(action)); !used && strings.HasPrefix(action, service+":") {
				unused = append(unused, s.right(action))
			}
		}
	}
	slices.Sort(unused)
	return unused
}

// mayInvoke checks a function's own policy, for a service that pushes events to it.
func (r *Rig) mayInvoke(source string, fn *function) bool {
	for _, permission := range each[struct{ FunctionName, SourceArn string }](r, "Lambda::Permission") {
		if permission.FunctionName == fn.name && strings.Contains(permission.SourceArn, source) {
			return true
		}
	}
	r.fault("%s has no permission to invoke %s", source, fn.name)
	return false
}

func matches(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$").MatchString(text)
	})
}

// Each function has its name as its access key.
var accessKey = regexp.MustCompile(`Credential=([^/]+)/`)

func (r *Rig) caller(w http.ResponseWriter, req *http.Request) *function {
	if key := accessKey.FindStringSubmatch(req.Header.Get("Authorization")); key != nil && r.functions[key[1]] != nil {
		return r.functions[key[1]]
	}
	r.fault("%s %s was not signed by a function", req.Method, req.URL)
	w.WriteHeader(http.StatusForbidden)
	return nil
}
