package rehearsal

import (
	"path"
	"strings"
)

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
