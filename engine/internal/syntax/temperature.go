package syntax

import (
	"regexp"
	"strings"
)

var (
	temperatureName = regexp.MustCompile(`^(?:[CF℃℉]|(?i:(?:[°º] ?|deg_?|degrees?_?)[cf]|(?:degrees?_?)?(?:celsius|celcius|centigrade|fahrenheit)))$`)
	temperatureSign = regexp.MustCompile(`^(?:° ?[CFcf]\b|[℃℉])`)
)

// TemperatureHint says what to write for a spelling of Celsius or Fahrenheit, and is "" for any other name.
func TemperatureHint(name string) string {
	switch {
	case !temperatureName.MatchString(name):
		return ""
	case strings.ContainsAny(name, "Ff℉"):
		return "a unit has no offset, so keep °F as a plain number `x`: the temperature is `(x + 459.67) * 1 kelvin / 1.8`, and a difference is `x * 1 kelvin / 1.8`"
	}
	return "a unit has no offset, so keep °C as a plain number `x`: the temperature is `(x + 273.15) * 1 kelvin`, and a difference is `x * 1 kelvin`"
}
