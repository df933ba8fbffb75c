package dynamostore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

// What a reader of the table's stream, or a definition of the table, needs to know.
const (
	// KeyAttribute is the partition key, a string. That of an entry, and of no
	// other item, begins with EntryKeyPrefix.
	KeyAttribute   = "pk"
	EntryKeyPrefix = "entry#"
	// BodyAttribute is binary. For an entry it holds what DecodeRecord reads.
	BodyAttribute = "body"
	// TTLAttribute is the table's time-to-live attribute. Only documents have it.
	TTLAttribute = "ttl"
)

const (
	sortKeyAttribute  = "sk"
	statusAttribute   = "status"
	versionAttribute  = "version"
	positionAttribute = "pos"
	dueAtAttribute    = "dueAt"
	expiresAttribute  = "expiresAt"
)

// Each index is named after its partition key. All but dueIndex sort by position.
const (
	tenantIndex       = "tenant" // every entry, and no entry ever moves in it
	openIndex         = "open"   // pending and unexecuted entries
	conversationIndex = "conv"
	inboxIndex        = "inbox" // entries that are addressed to someone
	dueIndex          = "due"   // pending entries of all tenants, by dueAt
)

// TableDefinition returns the keys, indexes and stream that a Store needs.
// Time to live is a call of its own, on TTLAttribute.
func TableDefinition(name string) *dynamodb.CreateTableInput {
	table := &dynamodb.CreateTableInput{
		TableName:           &name,
		BillingMode:         types.BillingModePayPerRequest,
		KeySchema:           keySchema(KeyAttribute, sortKeyAttribute),
		StreamSpecification: &types.StreamSpecification{StreamEnabled: new(true), StreamViewType: types.StreamViewTypeNewImage},
	}
	define := func(attribute string, as types.ScalarAttributeType) {
		table.AttributeDefinitions = append(table.AttributeDefinitions, types.AttributeDefinition{AttributeName: &attribute, AttributeType: as})
	}
	addIndex := func(name, sortedBy string) {
		define(name, types.ScalarAttributeTypeS)
		table.GlobalSecondaryIndexes = append(table.GlobalSecondaryIndexes, types.GlobalSecondaryIndex{
			IndexName:  &name,
			KeySchema:  keySchema(name, sortedBy),
			Projection: &types.Projection{ProjectionType: types.ProjectionTypeKeysOnly},
		})
	}
	define(KeyAttribute, types.ScalarAttributeTypeS)
	define(sortKeyAttribute, types.ScalarAttributeTypeS)
	define(positionAttribute, types.ScalarAttributeTypeS)
	define(dueAtAttribute, types.ScalarAttributeTypeN)
	for _, name := range []string{tenantIndex, openIndex, conversationIndex, inboxIndex} {
		addIndex(name, positionAttribute)
	}
	addIndex(dueIndex, dueAtAttribute)
	return table
}

func keySchema(partition, sort string) []types.KeySchemaElement {
	return []types.KeySchemaElement{
		{AttributeName: &partition, KeyType: types.KeyTypeHash},
		{AttributeName: &sort, KeyType: types.KeyTypeRange},
	}
}

// CreateTable creates the table of TableDefinition with its time to live, and
// waits until it is ready. It leaves an existing table as it is.
func CreateTable(ctx context.Context, client *dynamodb.Client, name string) error {
	_, err := client.CreateTable(ctx, TableDefinition(name))
	_, existed := errors.AsType[*types.ResourceInUseException](err)
	if err == nil || existed {
		waiter := dynamodb.NewTableExistsWaiter(client, func(o *dynamodb.TableExistsWaiterOptions) { o.MinDelay = time.Second })
		err = waiter.Wait(ctx, &dynamodb.DescribeTableInput{TableName: &name}, 5*time.Minute)
	}
	if err == nil && !existed {
		_, err = client.UpdateTimeToLive(ctx, &dynamodb.UpdateTimeToLiveInput{
			TableName:               &name,
			TimeToLiveSpecification: &types.TimeToLiveSpecification{AttributeName: new(TTLAttribute), Enabled: new(true)},
		})
	}
	if err != nil {
		return fmt.Errorf("creating table %s: %w", name, err)
	}
	return nil
}
