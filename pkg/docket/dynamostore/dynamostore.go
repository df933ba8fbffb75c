// Package dynamostore is a docket.Store on one DynamoDB table. Each write is one
// conditional request and nothing scans: a list queries keys-only indexes, and
// then reads the items consistently.
package dynamostore

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/expression"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/docket/docket/pkg/docket"
)

// Store implements docket.Store.
type Store struct {
	client *dynamodb.Client
	table  *string
}

var _ docket.Store = (*Store)(nil)

// New returns a Store on a table that follows TableDefinition. It makes no
// request. The Store has the settings of client, and adds deadlines to its own requests.
func New(client *dynamodb.Client, table string) *Store {
	return &Store{dynamodb.New(client.Options(), withDeadlines), &table}
}

// Create implements docket.Store, in one request whose failure brings back the holder of the key.
func (s *Store) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	stored, err := entryItem(r)
	if err != nil {
		return nil, err
	}
	free, err := expression.NewBuilder().WithCondition(expression.Name(KeyAttribute).AttributeNotExists()).Build()
	if err != nil {
		return nil, err
	}
	err = s.write(ctx, types.TransactWriteItem{Put: &types.Put{
		TableName:                           s.table,
		Item:                                stored,
		ConditionExpression:                 free.Condition(),
		ExpressionAttributeNames:            free.Names(),
		ReturnValuesOnConditionCheckFailure: types.ReturnValuesOnConditionCheckFailureAllOld,
	}}, s.repoint(nil, r))
	if taken, ok := errors.AsType[*types.ConditionalCheckFailedException](err); ok {
		return recordOf(taken.Item)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Get implements docket.Store, in one consistent GetItem.
func (s *Store) Get(ctx context.Context, key docket.Key) (*docket.Record, error) {
	stored, err := s.getItem(ctx, entryKey(key))
	if err != nil {
		return nil, err
	}
	if len(stored) == 0 {
		return nil, docket.ErrEntryNotFound
	}
	return recordOf(stored)
}

func (s *Store) getItem(ctx context.Context, key item) (item, error) {
	found, err := s.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: s.table, Key: key, ConsistentRead: new(true)})
	if err != nil {
		return nil, err
	}
	return found.Item, nil
}

// Update implements docket.Store, in one request.
func (s *Store) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	stored, err := entryItem(next)
	if err != nil {
		return false, err
	}
	pointers := s.repoint(read, next)
	// A record in the shared inbox stays there until a write gives it pointers.
	keepsInbox := len(pointers) == 0 && len(pointersTo(next)) > 0
	var changes expression.UpdateBuilder
	for _, name := range changingAttributes {
		if value, ok := stored[name]; ok {
			changes = changes.Set(expression.Name(name), expression.Value(value))
		} else if name != inboxIndex || !keepsInbox {
			changes = changes.Remove(expression.Name(name))
		}
	}
	guarded, err := expression.NewBuilder().WithCondition(unchanged(read)).WithUpdate(changes).Build()
	if err != nil {
		return false, err
	}
	return applied(s.write(ctx, types.TransactWriteItem{Update: &types.Update{
		TableName:                 s.table,
		Key:                       entryKey(read.Key()),
		UpdateExpression:          guarded.Update(),
		ConditionExpression:       guarded.Condition(),
		ExpressionAttributeNames:  guarded.Names(),
		ExpressionAttributeValues: guarded.Values(),
	}}, pointers))
}

// Delete implements docket.Store, in one request.
func (s *Store) Delete(ctx context.Context, read *docket.Record) (bool, error) {
	guarded, err := expression.NewBuilder().WithCondition(unchanged(read)).Build()
	if err != nil {
		return false, err
	}
	return applied(s.write(ctx, types.TransactWriteItem{Delete: &types.Delete{
		TableName:                 s.table,
		Key:                       entryKey(read.Key()),
		ConditionExpression:       guarded.Condition(),
		ExpressionAttributeNames:  guarded.Names(),
		ExpressionAttributeValues: guarded.Values(),
	}}, s.repoint(read, nil)))
}

// unchanged is the guard. The position tells a record from one that was filed
// under its id after it was deleted.
func unchanged(read *docket.Record) expression.ConditionBuilder {
	return expression.And(
		expression.Name(statusAttribute).Equal(expression.Value(string(read.Status))),
		expression.Name(versionAttribute).Equal(expression.Value(read.Version())),
		expression.Name(positionAttribute).Equal(expression.Value(read.Position())),
	)
}

func applied(err error) (bool, error) {
	if _, lost := errors.AsType[*types.ConditionalCheckFailedException](err); lost {
		return false, nil
	}
	return err == nil, err
}
