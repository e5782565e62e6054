package toolresult

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
)

var (
	// encodedKeys have base 64, in an object that is a file or an image.
	encodedKeys = strings.Fields(`data blob base64 image_data`)
	typeKeys    = strings.Fields(`mimetype media_type mediatype`)
	// textFormats are the subtypes and suffixes of media types that are text outside text/.
	textFormats = strings.Fields(`json ndjson xml yaml toml javascript sql sh csv`)
)

// decodedMembers returns an object's members, with the text that it encodes in the place of base 64.
func decodedMembers(object gjson.Result) strictjson.Members {
	members := strictjson.MembersOf(object)
	mediaType, isMedia := mediaTypeOf(members)
	if !isMedia {
		return members
	}
	for i, member := range members {
		if member.Value.Type == gjson.String && slices.Contains(encodedKeys, strictjson.FoldKey(member.Key)) {
			members[i].Value = String(decoded(textOf(member.Value), mediaType))
		}
	}
	return members
}

// mediaTypeOf reports whether an object is a file or an image. It need not state its type.
func mediaTypeOf(members strictjson.Members) (mediaType string, isMedia bool) {
	for _, member := range members {
		if slices.Contains(typeKeys, strictjson.FoldKey(member.Key)) {
			isMedia = true
			if !isTextType(mediaType) {
				mediaType = member.Value.Str
			}
		}
	}
	isResource := members.Get("uri").Exists() && members.Get("blob").Exists()
	return mediaType, isMedia || isResource
}

func isTextType(mediaType string) bool {
	mediaType, parameters, _ := strings.Cut(strings.ToLower(mediaType), ";")
	mediaType = strings.TrimSpace(mediaType)
	format := mediaType[strings.LastIndexAny(mediaType, "/+-")+1:]
	return strings.HasPrefix(mediaType, "text/") || strings.Contains(parameters, "charset") || slices.Contains(textFormats, format)
}

// decoded returns the text in base 64, whatever type it claims, and "" for an image or the like.
func decoded(encoded, mediaType string) string {
	data, err := base64.RawStdEncoding.DecodeString(strings.Map(inStandardAlphabet, encoded))
	switch {
	case err != nil: // A lenient decoder would give what came before the fault.
		return encoded + "\n" + string(data)
	case utf8.Valid(data) && !bytes.Contains(data, []byte{0}):
		return string(data)
	case isTextType(mediaType):
		// It is in another character set, or it only looks like base 64. UTF-16 has a zero beside each ASCII letter.
		return encoded + "\n" + strings.ReplaceAll(string(data), "\x00", "")
	}
	return ""
}

// inStandardAlphabet takes the liberties that decoders do.
func inStandardAlphabet(r rune) rune {
	switch r {
	case '-':
		return '+'
	case '_':
		return '/'
	case '=', ' ', '\t':
		return -1
	}
	return r
}

// fromDataURL returns any other text as it is.
func fromDataURL(text string) string {
	rest, isURL := strings.CutPrefix(text, "data:")
	if !isURL {
		return text
	}
	mediaType, encoded, isEncoded := strings.Cut(rest, ";base64,")
	hasMoreText := strings.ContainsAny(strings.TrimSpace(rest), " \t\n")
	if !isEncoded || hasMoreText {
		return text
	}
	return decoded(encoded, mediaType)
}
