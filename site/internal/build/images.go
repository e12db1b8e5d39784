package build

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image"
	_ "image/gif" // for its size
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"

	_ "golang.org/x/image/webp"
)

// A photograph's size follows its metadata, which can be long.
const maxImageHeader = 1 << 20

// imageSize is zero if its format is unknown.
func imageSize(files fs.FS, name string) (width, height int) {
	file, err := files.Open(name)
	if err != nil {
		return 0, 0
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, maxImageHeader))
	size, format, err := image.DecodeConfig(bytes.NewReader(head))
	switch {
	case err != nil:
		size.Width, size.Height = svgSize(head)
	case format == "jpeg" && isTurned(head):
		size.Width, size.Height = size.Height, size.Width
	}
	return size.Width, size.Height
}

func svgSize(content []byte) (width, height int) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	whole := func(number float64) int { return int(math.Round(min(number, 1e6))) }
	pixels := func(text string) int {
		number, _ := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64)
		return whole(number)
	}
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		root, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		attributes := map[string]string{}
		for _, attribute := range root.Attr {
			attributes[attribute.Name.Local] = attribute.Value
		}
		width, height = pixels(attributes["width"]), pixels(attributes["height"])
		box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " "))
		if len(box) != 4 || width > 0 && height > 0 {
			break
		}
		across, _ := strconv.ParseFloat(box[2], 64)
		down, _ := strconv.ParseFloat(box[3], 64)
		if scale := max(float64(width)/across, float64(height)/down); scale > 0 { // one side gives the other
			across, down = across*scale, down*scale
		}
		width, height = whole(across), whole(down)
		break
	}
	return width, height
}

// isTurned reports whether a JPEG's Exif orientation swaps its sides, as for an upright phone photograph.
func isTurned(jpeg []byte) bool {
	_, tiff, found := bytes.Cut(jpeg, []byte("Exif\x00\x00"))
	if !found || len(tiff) < 8 {
		return false
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	const orientationTag, entrySize = 0x0112, 12
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff))):]
	for i := 0; 2+(i+1)*entrySize <= len(directory) && i < int(order.Uint16(directory)); i++ {
		if entry := directory[2+i*entrySize:]; order.Uint16(entry) == orientationTag {
			return order.Uint16(entry[8:]) >= 5
		}
	}
	return false
}
