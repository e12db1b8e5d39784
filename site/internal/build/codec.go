package build

import (
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/blackboard-reports/blackboard/site/internal/directive"
)

// The cache holds a document as CBOR, with a tag for the data of each directive.
var encoding, decoding = func() (cbor.EncMode, cbor.DecMode) {
	const firstTag = 1 << 16 // past those that the standard assigns
	tags := cbor.NewTagSet()
	for i, d := range directive.All {
		if d.Data != nil {
			_ = tags.Add(cbor.TagOptions{EncTag: cbor.EncTagRequired, DecTag: cbor.DecTagRequired}, reflect.TypeOf(d.Data), uint64(firstTag+i))
		}
	}
	encoding, _ := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncModeWithTags(tags)
	decoding, _ := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxNestedLevels: math.MaxUint16, MaxArrayElements: math.MaxInt32}.DecModeWithTags(tags)
	return encoding, decoding
}()
