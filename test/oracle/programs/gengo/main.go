// Answers questions about gengo's tags and plurals: a JSON array of questions in, one of answers out.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strconv"

	clientgen "k8s.io/code-generator/cmd/client-gen/generators/util"
	"k8s.io/gengo/v2"
	"k8s.io/gengo/v2/codetags"
	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"
)

type question struct{ Reader, Text string }

type answer map[string]any

func main() {
	var questions []question
	must(json.NewDecoder(os.Stdin).Decode(&questions))
	answers := make([]answer, len(questions))
	for i, q := range questions {
		answers[i] = ask(q)
	}
	must(json.NewEncoder(os.Stdout).Encode(answers))
}

func ask(q question) answer {
	lines := []string{q.Text}
	switch q.Reader {
	case "plural":
		return answer{"plural": namer.NewPublicPluralNamer(nil).Name(&types.Type{Name: types.Name{Name: q.Text}})}
	case "client":
		_, err := clientgen.ParseClientGenTags(lines)
		return answer{"rejected": err != nil}
	case "old":
		for name, values := range gengo.ExtractCommentTags("+", lines) {
			return answer{"name": name, "value": values[0]}
		}
	case "raw", "typed":
		for name, texts := range codetags.Extract("+", lines) {
			tag, err := codetags.Parse(texts[0], codetags.RawValues(q.Reader == "raw"))
			if err != nil {
				return answer{"name": name, "rejected": true}
			}
			return describe(tag)
		}
	}
	return nil
}

func describe(tag codetags.Tag) answer {
	arguments := [][]any{}
	for _, argument := range tag.Args {
		arguments = append(arguments, []any{argument.Name, typed(argument.Value, string(argument.Type))})
	}
	result := answer{"name": tag.Name, "args": arguments}
	if tag.ValueTag != nil {
		result["nested"] = describe(*tag.ValueTag)
	} else if tag.ValueType != codetags.ValueTypeNone {
		result["value"] = typed(tag.Value, string(tag.ValueType))
	}
	return result
}

func typed(text, kind string) any {
	switch kind {
	case "bool":
		return text == "true"
	case "int":
		number, err := strconv.ParseInt(text, 0, 64)
		must(err)
		return number
	}
	return text
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
