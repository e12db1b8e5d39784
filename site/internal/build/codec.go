package build

import (
	"bytes"
	"encoding/gob"
	"sync"

	"github.com/blackboard-reports/blackboard/site/internal/essay"
)

// A codec turns pages into bytes and back. A gob stream opens by describing its types, which takes
// longer than a page does, so a codec goes through that once and an entry holds only the value.
type codec struct {
	stream  bytes.Buffer
	encoder *gob.Encoder
	decoder *gob.Decoder
	opening string
}

var codecs = sync.Pool{New: func() any { return newCodec() }}

// encoding belongs in an entry's key, since gob's numbers for types depend on what else the program encodes.
var encoding = sync.OnceValue(func() string { return newCodec().opening })

func newCodec() *codec {
	c := &codec{}
	c.encoder, c.decoder = gob.NewEncoder(&c.stream), gob.NewDecoder(&c.stream)
	if err := c.encoder.Encode(&essay.Page{}); err != nil {
		panic(err) // only a change to the type can cause it
	}
	c.opening = c.stream.String()
	if err := c.decoder.Decode(&essay.Page{}); err != nil {
		panic(err)
	}
	return c
}

// encodePage passes on the bytes of a page, which last only as long as the call.
func encodePage(page *essay.Page, use func(encoded []byte)) {
	c := codecs.Get().(*codec)
	if c.stream.Reset(); c.encoder.Encode(page) == nil {
		use(c.stream.Bytes())
		codecs.Put(c)
	}
}

// decodePage returns nil for bytes that are no page.
func decodePage(encoded []byte) *essay.Page {
	c, page := codecs.Get().(*codec), &essay.Page{}
	if c.stream = *bytes.NewBuffer(encoded); c.decoder.Decode(page) != nil {
		return nil
	}
	codecs.Put(c)
	return page
}
