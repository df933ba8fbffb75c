package rehearsal

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path"
	"regexp"
	"strings"
)

var delay = regexp.MustCompile(`"DelaySeconds":[1-9]\d*`)

// guard is the functions' AWS endpoint. It passes to moto what their roles allow.
func (r *Rig) guard(w http.ResponseWriter, req *http.Request) {
	fn := r.caller(w, req)
	body, err := io.ReadAll(req.Body)
	var c call
	if fn == nil || err != nil || json.Unmarshal(body, &c) != nil {
		return
	}
	prefix, operation, _ := strings.Cut(req.Header.Get("X-Amz-Target"), ".")
	accesses := c.accesses(services[prefix] + ":" + operation)
	for _, a := range accesses {
		if !r.permit(fn, a) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
	}

	// Like the schedules, delays run fast.
	body = delay.ReplaceAll(body, []byte(`"DelaySeconds":1`))
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	moto, _ := url.Parse(r.motoURL)
	proxy := httputil.NewSingleHostReverseProxy(moto)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(resp *http.Response) error {
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		answer, err := io.ReadAll(resp.Body)
		if !bytes.Contains(answer, []byte("ConditionalCheckFailed")) {
			r.fault("%s of %s on %s failed: %s", operation, fn.name, accesses[0].resource, answer)
		}
		resp.Body = io.NopCloser(bytes.NewReader(answer))
		return err
	}
	proxy.ServeHTTP(w, req)
}

// An access is one thing that IAM must allow. Only an item of the table has a key.
type access struct{ action, resource, itemKey string }

// A call has the members that name a resource, in any request that the functions make.
type call struct {
	TableName, IndexName, QueueURL, SecretID, KeyID string
	Key, Item                                       struct{ PK struct{ S string } }
	RequestItems                                    object
	TransactItems                                   []map[string]call
}

// accesses splits a transaction into its parts, which IAM knows by their own actions.
func (c call) accesses(action string) (all []access) {
	for _, part := range c.TransactItems {
		for verb, inner := range part {
			// AWS does not say whether IAM is told the key of a part, so each must be allowed with it and without.
			keyed := inner.accesses("dynamodb:" + verb + "Item")[0]
			all = append(all, keyed, access{action: keyed.action, resource: keyed.resource})
		}
	}
	for table := range c.RequestItems {
		all = append(all, access{action: action, resource: table})
	}
	if all != nil {
		return all
	}
	resource := c.TableName + c.SecretID + c.KeyID
	switch {
	case c.IndexName != "":
		resource += "/index/" + c.IndexName
	case c.QueueURL != "":
		resource = path.Base(c.QueueURL)
	}
	return []access{{strings.TrimSuffix(action, "Batch"), resource, c.Key.PK.S + c.Item.PK.S}}
}
