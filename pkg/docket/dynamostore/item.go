package dynamostore

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/internal/index"
)

// changingAttributes are those that an update sets, or removes if the record no longer has them.
var changingAttributes = []string{BodyAttribute, statusAttribute, versionAttribute, openIndex, inboxIndex, dueIndex, dueAtAttribute}

// entryItem returns r as it is stored. The body is the record; the rest follows
// from it, for a guard or an index.
func entryItem(r *docket.Record) (item, error) {
	body, err := encodeRecord(r)
	if err != nil {
		return nil, fmt.Errorf("encoding the record: %w", err)
	}
	stored := entryKey(r.Key())
	stored[BodyAttribute] = binary(body)
	stored[statusAttribute] = text(string(r.Status))
	stored[versionAttribute] = number(int64(r.Version()))
	stored[positionAttribute] = text(r.Position())

	buckets := []bucket{tenantBucket(r.TenantID), conversationBucket(r.TenantID, r.ConversationID)}
	if state := index.StateOf(&r.Entry); state.Open() {
		buckets = append(buckets, openBucket(r.TenantID, state))
	}
	if inbox, ok := index.InboxOf(r); ok {
		buckets = append(buckets, inboxBucket(r.TenantID, inbox))
	}
	if due, ok := r.DueAt(); ok {
		buckets = append(buckets, dueBucket)
		stored[dueAtAttribute] = number(due.UnixMilli())
	}
	for _, in := range buckets {
		stored[in.index] = text(in.shardOf(r))
	}
	return stored, nil
}

func recordOf(stored item) (*docket.Record, error) {
	r, err := DecodeRecord(binaryOf(stored[BodyAttribute]))
	if err != nil {
		return nil, fmt.Errorf("item %s: %w", textOf(stored[KeyAttribute]), err)
	}
	return r, nil
}

// A compressor takes most of a megabyte, so they are kept for reuse.
var (
	compressors   = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}
	decompressors = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

// encodeRecord compresses r, since every write is billed by the size of the whole item.
func encodeRecord(r *docket.Record) ([]byte, error) {
	plain, err := r.MarshalBinary()
	if err != nil {
		return nil, err
	}
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	var body bytes.Buffer
	compressor.Reset(&body)
	if _, err = compressor.Write(plain); err == nil {
		err = compressor.Close()
	}
	return body.Bytes(), err
}

// DecodeRecord reads the BodyAttribute of an entry, as in the new image of a stream record.
func DecodeRecord(body []byte) (*docket.Record, error) {
	decompressor := decompressors.Get().(*gzip.Reader)
	defer decompressors.Put(decompressor)
	var plain []byte
	err := decompressor.Reset(bytes.NewReader(body))
	if err == nil {
		plain, err = io.ReadAll(decompressor)
	}
	if err != nil {
		return nil, fmt.Errorf("the stored record is damaged: %w", err)
	}
	r := new(docket.Record)
	if err := r.UnmarshalBinary(plain); err != nil {
		return nil, err
	}
	return r, nil
}

func text(s string) types.AttributeValue   { return &types.AttributeValueMemberS{Value: s} }
func binary(b []byte) types.AttributeValue { return &types.AttributeValueMemberB{Value: b} }

func number(n int64) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(n, 10)}
}

func textOf(value types.AttributeValue) string {
	if s, ok := value.(*types.AttributeValueMemberS); ok {
		return s.Value
	}
	return ""
}

func binaryOf(value types.AttributeValue) []byte {
	if b, ok := value.(*types.AttributeValueMemberB); ok {
		return b.Value
	}
	return nil
}

func numberOf(value types.AttributeValue) (n int64, ok bool) {
	digits, ok := value.(*types.AttributeValueMemberN)
	if !ok {
		return 0, false
	}
	n, err := strconv.ParseInt(digits.Value, 10, 64)
	return n, err == nil
}
