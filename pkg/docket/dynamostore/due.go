package dynamostore

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/expression"

	"github.com/docket/docket/pkg/docket"
)

// A dueCursor is a shard of the due index and the last entry read in it.
type dueCursor struct {
	shard int
	dueAt int64
	key   docket.Key
}

const dueCursorFormat = "%d %d %q %q"

// Due implements docket.Store. It reads the index alone, so a damaged record cannot stop it.
func (s *Store) Due(ctx context.Context, now time.Time, cursor string, limit int) (keys []docket.Key, next string, err error) {
	var at dueCursor
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, dueCursorFormat, &at.shard, &at.dueAt, &at.key.TenantID, &at.key.EntryID); err != nil {
			return nil, "", fmt.Errorf("reading the cursor: %w", err)
		}
	}
	for ; at.shard < dueShards; at = (dueCursor{shard: at.shard + 1}) {
		found, err := s.query(ctx, at.rest(now, limit-len(keys)))
		if err != nil {
			return nil, "", err
		}
		for _, stored := range found {
			if at.key, err = parseEntryKey(stored); err != nil {
				return nil, "", fmt.Errorf("reading the due index: %w", err)
			}
			at.dueAt, _ = numberOf(stored[dueAtAttribute])
			keys = append(keys, at.key)
		}
		if len(keys) == limit {
			return keys, fmt.Sprintf(dueCursorFormat, at.shard, at.dueAt, at.key.TenantID, at.key.EntryID), nil
		}
	}
	return keys, "", nil
}

// rest returns what is due in the shard of c, after c.
func (c dueCursor) rest(now time.Time, limit int) keyRange {
	shard := dueBucket.shard(c.shard)
	rest := keyRange{index: new(dueIndex), limit: limit, keys: expression.KeyAnd(
		expression.Key(dueIndex).Equal(expression.Value(shard)),
		expression.Key(dueAtAttribute).LessThanEqual(expression.Value(now.UnixMilli())),
	)}
	if c.key != (docket.Key{}) {
		rest.after = entryKey(c.key)
		rest.after[dueIndex], rest.after[dueAtAttribute] = text(shard), number(c.dueAt)
	}
	return rest
}
