package rehearsal

import (
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A statement allows actions on resources. The rig knows one condition: keys that an item may not have.
type statement struct {
	Action, Resource texts
	Condition        map[string]map[string]texts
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

// permit reports whether fn's role allows a call, and ends the rehearsal if not.
func (r *Rig) permit(fn *function, action, resource, itemKey string) bool {
	allowed := slices.ContainsFunc(fn.statements, func(s statement) bool {
		barred := s.Condition["ForAllValues:StringNotLike"]["dynamodb:LeadingKeys"]
		return matches(s.Action, action) && matches(s.Resource, resource) && !matches(barred, itemKey)
	})
	if !allowed {
		r.fault("the role of %s does not allow %s on %s %s", fn.name, action, resource, itemKey)
	}
	fn.used.Store(action, true)
	return allowed
}

// Unused lists the actions of a service that a function is allowed and has not called.
func (r *Rig) Unused(logicalID, service string) []string {
	fn, unused := r.functions[r.Name(logicalID)], map[string]bool{}
	for _, s := range fn.statements {
		for _, action := range s.Action {
			if _, used := fn.used.Load(action); !used && strings.HasPrefix(action, service+":") {
				unused[action] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(unused))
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

// A call has the members that name a resource, in any request that the functions make.
type call struct {
	TableName, IndexName, QueueURL, SecretID string
	RequestItems                             object
	Key, Item                                struct{ PK struct{ S string } }
}

func (c call) resource() string {
	switch {
	case c.IndexName != "":
		return c.TableName + "/index/" + c.IndexName
	case c.QueueURL != "":
		return path.Base(c.QueueURL)
	}
	return c.TableName + c.SecretID + strings.Join(slices.Sorted(maps.Keys(c.RequestItems)), ",")
}
