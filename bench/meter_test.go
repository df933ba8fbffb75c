package bench

import (
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/smithy-go/middleware"

	"github.com/docket/docket/pkg/docket/dynamostore"
)

type item = map[string]types.AttributeValue

// A meter bills DynamoDB requests by AWS's rules, which moto does not apply.
type meter struct {
	// client is not metered. It reads each item before and after a write.
	client *dynamodb.Client

	writeUnits, readUnits float64
	largestItem           int
	// lastWrite is the stream's event for the latest write.
	lastWrite events.DynamoDBEvent
}

func (m *meter) reset() { *m = meter{client: m.client} }

func (m *meter) install(stack *middleware.Stack) error {
	return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("meter", m.bill), middleware.Before)
}

func (m *meter) bill(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (
	out middleware.InitializeOutput, metadata middleware.Metadata, err error,
) {
	send := func() error {
		out, metadata, err = next.HandleInitialize(ctx, in)
		return err
	}
	switch request := in.Parameters.(type) {
	case *dynamodb.PutItemInput:
		err = m.billWrite(request.TableName, request.Item, send)
	case *dynamodb.UpdateItemInput:
		err = m.billWrite(request.TableName, request.Key, send)
	case *dynamodb.GetItemInput:
		if send() == nil {
			m.readUnits += units(sizeOf(out.Result.(*dynamodb.GetItemOutput).Item), 4096)
		}
	case *dynamodb.QueryInput:
		if send() == nil {
			m.readUnits += units(sizeOf(out.Result.(*dynamodb.QueryOutput).Items...), 4096)
		}
	default:
		err = fmt.Errorf("the meter cannot price a %T", request)
	}
	return out, metadata, err
}

func (m *meter) billWrite(table *string, written item, send func() error) error {
	definition := dynamostore.TableDefinition(*table)
	read := func() (item, error) {
		out, err := m.client.GetItem(context.Background(), &dynamodb.GetItemInput{TableName: table, Key: keyOf(written, definition.KeySchema)})
		if err != nil {
			return nil, err
		}
		return out.Item, nil
	}
	before, err := read()
	if err == nil {
		err = send()
	}
	if err != nil {
		return err
	}
	after, err := read()
	if err != nil {
		return err
	}

	m.largestItem = max(m.largestItem, sizeOf(after))
	m.writeUnits += units(max(sizeOf(before), sizeOf(after)), 1024)
	// A keys-only index takes one unit for each entry that is removed or added.
	for _, index := range definition.GlobalSecondaryIndexes {
		was, is := keyOf(before, index.KeySchema), keyOf(after, index.KeySchema)
		for _, key := range []item{was, is} {
			if key != nil && !reflect.DeepEqual(was, is) {
				m.writeUnits++
			}
		}
	}
	m.lastWrite.Records = []events.DynamoDBEventRecord{{Change: events.DynamoDBStreamRecord{NewImage: map[string]events.DynamoDBAttributeValue{
		dynamostore.KeyAttribute:  events.NewStringAttribute(after[dynamostore.KeyAttribute].(*types.AttributeValueMemberS).Value),
		dynamostore.BodyAttribute: events.NewBinaryAttribute(after[dynamostore.BodyAttribute].(*types.AttributeValueMemberB).Value),
	}}}}
	return nil
}

// keyOf returns nil if the item lacks part of the key, and so is not in the index.
func keyOf(of item, schema []types.KeySchemaElement) item {
	key := item{}
	for _, part := range schema {
		if key[*part.AttributeName] = of[*part.AttributeName]; key[*part.AttributeName] == nil {
			return nil
		}
	}
	return key
}

func sizeOf(items ...item) (bytes int) {
	for _, attributes := range items {
		for name, value := range attributes {
			bytes += len(name)
			switch value := value.(type) {
			case *types.AttributeValueMemberS:
				bytes += len(value.Value)
			case *types.AttributeValueMemberB:
				bytes += len(value.Value)
			case *types.AttributeValueMemberN:
				bytes += (len(value.Value)+1)/2 + 1
			}
		}
	}
	return bytes
}

func units(bytes, each int) float64 { return max(1, math.Ceil(float64(bytes)/float64(each))) }
