// Says what gengo attaches tags to: a JSON array with a module's directory in, an object from each tag's value to the
// names of its owners out.
package main

import (
	"encoding/json"
	"log"
	"os"

	"k8s.io/gengo/v2/codetags"
	"k8s.io/gengo/v2/parser"
	"k8s.io/gengo/v2/types"
)

func main() {
	var directories []string
	must(json.NewDecoder(os.Stdin).Decode(&directories))
	must(os.Chdir(directories[0]))
	p := parser.New()
	must(p.LoadPackages("./..."))
	universe, err := p.NewUniverse()
	must(err)

	owners := map[string][]string{}
	note := func(owner string, lines []string) {
		for name, texts := range codetags.Extract("+", lines) {
			for _, text := range texts {
				value := text[len(name)+1:]
				owners[value] = append(owners[value], owner)
			}
		}
	}
	for _, path := range p.UserRequestedPackages() {
		pkg := universe[path]
		note("package", pkg.Comments)
		for name, t := range pkg.Types {
			note(name, t.SecondClosestCommentLines)
			note(name, t.CommentLines)
			if t.Kind == types.Struct {
				for _, member := range t.Members {
					note(member.Name, member.CommentLines)
				}
			}
		}
	}
	must(json.NewEncoder(os.Stdout).Encode(owners))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
