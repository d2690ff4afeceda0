// Answers questions about controller-gen's markers and plurals: a JSON array of questions in, one of answers out.
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
	"reflect"
	"strings"

	"github.com/gobuffalo/flect"
	"sigs.k8s.io/controller-tools/pkg/applyconfiguration"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/rbac"
	"sigs.k8s.io/controller-tools/pkg/webhook"
)

type question struct{ Kind, Text, Target string }

type answer map[string]any

var targets = map[string]markers.TargetType{
	"package": markers.DescribesPackage,
	"type":    markers.DescribesType,
	"field":   markers.DescribesField,
}

func main() {
	registry := &markers.Registry{}
	for _, generator := range []genall.Generator{
		crd.Generator{}, deepcopy.Generator{}, applyconfiguration.Generator{}, rbac.Generator{}, webhook.Generator{},
	} {
		must(generator.RegisterMarkers(registry))
	}
	var questions []question
	must(json.NewDecoder(os.Stdin).Decode(&questions))
	answers := make([]answer, len(questions))
	for i, q := range questions {
		if q.Kind != "" {
			answers[i] = answer{"plural": strings.ToLower(flect.Pluralize(q.Kind))}
		} else {
			answers[i] = read(registry, q)
		}
	}
	must(json.NewEncoder(os.Stdout).Encode(answers))
}

func read(registry *markers.Registry, q question) (result answer) {
	definition := registry.Lookup(q.Text, targets[q.Target])
	if definition == nil {
		return answer{"verdict": "ignored"}
	}
	rejected := answer{"verdict": "rejected", "name": definition.Name}
	// Some input crashes the parser, which stops a real run just as an error does.
	defer func() {
		if recover() != nil {
			result = rejected
		}
	}()
	parsed, err := definition.Parse(q.Text)
	if err != nil {
		return rejected
	}
	values := answer{}
	for argument, field := range definition.FieldNames {
		value := reflect.ValueOf(parsed)
		if field != "" {
			value = value.FieldByName(field)
		}
		// `+default` takes one anonymous value, though its Go struct gives that a name.
		if definition.Name == "default" {
			argument = ""
		}
		values[argument] = plain(value)
	}
	return answer{"verdict": "accepted", "name": definition.Name, "values": values}
}

// plain keeps JSON from writing raw text as base64 or an empty list as null, and from failing on infinity.
func plain(value reflect.Value) any {
	switch value.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Interface, reflect.Pointer:
		return plain(value.Elem())
	case reflect.Float64:
		if number := value.Float(); math.IsNaN(number) || math.IsInf(number, 0) {
			return nil
		}
	case reflect.Map:
		entries := answer{}
		for _, key := range value.MapKeys() {
			entries[key.String()] = plain(value.MapIndex(key))
		}
		return entries
	case reflect.Slice:
		if value.Type().Elem().Kind() == reflect.Uint8 {
			return string(value.Bytes())
		}
		items := make([]any, value.Len())
		for i := range items {
			items[i] = plain(value.Index(i))
		}
		return items
	}
	return value.Interface()
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
