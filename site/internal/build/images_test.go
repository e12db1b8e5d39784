package build

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"testing"
)

func TestImages(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 30, 20))
	var asPNG, asJPEG, asGIF bytes.Buffer
	if png.Encode(&asPNG, picture) != nil || jpeg.Encode(&asJPEG, picture, nil) != nil || gif.Encode(&asGIF, picture, nil) != nil {
		t.Fatal("can't encode the pictures")
	}
	withExif := func(tiff string) string {
		return "\xff\xd8\xff\xe1\x00" + string(rune(len(tiff)+8)) + "Exif\x00\x00" + tiff + asJPEG.String()[2:]
	}
	const wide, tall = ` width="30" height="20"`, ` width="20" height="30"`
	site, sizes := map[string]string{}, map[string]string{}
	for name, c := range map[string][2]string{
		"a.png":        {asPNG.String(), wide},
		"a.jpg":        {asJPEG.String(), wide},
		"a.gif":        {asGIF.String(), wide},
		"turned.jpg":   {withExif("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"), tall},
		"intel.jpg":    {withExif("II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x08\x00\x00\x00"), tall},
		"upside.jpg":   {withExif("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x03\x00\x00"), wide},
		"broken.jpg":   {withExif("MM\x00\x2a\xff\xff\xff\xff"), wide},
		"sized.svg":    {`<?xml version="1.0" encoding="ISO-8859-1"?><!-- a --><svg width="30px" height="20"/>`, wide},
		"box.svg":      {`<svg width="100%" viewBox="0,0,30,20"/>`, wide},
		"one-side.svg": {`<svg height="20" viewBox="0 0 300 200"/>`, wide},
		"flat.svg":     {`<svg viewBox="0 0 0 0"/>`, ""},
		"unknown.avif": {"\x00\x01", ""},
	} {
		site[name], sizes[name] = c[0], c[1]
		site["index.md"] += "![Alt](" + name + ` "A caption")` + "\n\n"
	}
	files := built(t, site)
	for name, size := range sizes {
		wantIn(t, files, "index.html", `<img src="`+name+`"`+size+` loading="lazy" decoding="async" alt="Alt" title="A caption"><figcaption>A caption<`)
		if files[name] != site[name] {
			t.Errorf("%s is not copied", name)
		}
	}
}
