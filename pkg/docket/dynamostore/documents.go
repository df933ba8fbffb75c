package dynamostore

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/expression"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/docket/docket/pkg/docket"
)

// PutDocument implements docket.Store.
func (s *Store) PutDocument(ctx context.Context, d docket.Document) error {
	_, err := s.client.PutItem(ctx, &dynamodb.PutItemInput{TableName: s.table, Item: documentItem(d)})
	return err
}

// SwapDocument implements docket.Store, in one conditional PutItem.
func (s *Store) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	guarded, err := expression.NewBuilder().WithCondition(sameBody(read)).Build()
	if err != nil {
		return false, err
	}
	_, err = s.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName:                 s.table,
		Item:                      documentItem(next),
		ConditionExpression:       guarded.Condition(),
		ExpressionAttributeNames:  guarded.Names(),
		ExpressionAttributeValues: guarded.Values(),
	})
	return applied(err)
}

func sameBody(read *docket.Document) expression.ConditionBuilder {
	switch key, body := expression.Name(KeyAttribute), expression.Name(BodyAttribute); {
	case read == nil:
		return key.AttributeNotExists()
	case len(read.Body) == 0:
		return key.AttributeExists().And(body.AttributeNotExists())
	default:
		return body.Equal(expression.Value(binary(read.Body)))
	}
}

func documentItem(d docket.Document) item {
	stored := documentKey(d.DocumentKey)
	if len(d.Body) > 0 {
		stored[BodyAttribute] = binary(d.Body)
	}
	if !d.ExpiresAt.IsZero() {
		stored[expiresAttribute] = number(d.ExpiresAt.UnixMilli())
		stored[TTLAttribute] = number(d.ExpiresAt.Unix() + 1) // Whole seconds, so never early.
	}
	return stored
}

// GetDocument implements docket.Store.
func (s *Store) GetDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	stored, err := s.getItem(ctx, documentKey(key))
	if err != nil {
		return nil, err
	}
	return documentOf(key, stored), nil
}

// TakeDocument implements docket.Store.
func (s *Store) TakeDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	taken, err := s.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{TableName: s.table, Key: documentKey(key), ReturnValues: types.ReturnValueAllOld})
	if err != nil {
		return nil, err
	}
	return documentOf(key, taken.Attributes), nil
}

// ListDocuments implements docket.Store.
func (s *Store) ListDocuments(ctx context.Context, after docket.DocumentKey, limit int) (page []docket.Document, err error) {
	start := documentKey(after)
	found, err := s.query(ctx, keyRange{limit: limit, keys: expression.KeyAnd(
		expression.Key(KeyAttribute).Equal(expression.Value(start[KeyAttribute])),
		expression.Key(sortKeyAttribute).GreaterThan(expression.Value(start[sortKeyAttribute])),
	)})
	if err != nil {
		return nil, err
	}
	key := after
	for _, stored := range found {
		if key.Name, err = parseDocumentName(stored); err != nil {
			return nil, fmt.Errorf("reading a document's name: %w", err)
		}
		page = append(page, *documentOf(key, stored))
	}
	return page, nil
}

// DropExpiredDocuments implements docket.Store. The table's time to live does the work.
func (*Store) DropExpiredDocuments(context.Context, time.Time) error { return nil }

func documentOf(key docket.DocumentKey, stored item) *docket.Document {
	if len(stored) == 0 {
		return nil
	}
	d := &docket.Document{DocumentKey: key, Body: binaryOf(stored[BodyAttribute])}
	if expiresAt, ok := numberOf(stored[expiresAttribute]); ok {
		d.ExpiresAt = time.UnixMilli(expiresAt).UTC()
	}
	return d
}
