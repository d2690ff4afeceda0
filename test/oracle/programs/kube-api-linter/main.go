// Runs kube-api-linter's default linters without golangci-lint, which takes minutes to build.
// It reads a list of package directories, and writes the findings of all of them.
package main

import (
	"encoding/json"
	"log"
	"os"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/kube-api-linter/pkg/analysis/registry"
	"sigs.k8s.io/kube-api-linter/pkg/config"
	_ "sigs.k8s.io/kube-api-linter/pkg/registration"
)

type finding struct {
	Linter  string `json:"linter"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	var directories []string
	check(json.NewDecoder(os.Stdin).Decode(&directories))
	analyzers, err := registry.DefaultRegistry().InitializeLinters(config.Linters{}, config.LintersConfig{})
	check(err)
	findings := []finding{}
	for _, directory := range directories {
		loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: directory}, ".")
		check(err)
		if packages.PrintErrors(loaded) > 0 {
			os.Exit(1)
		}
		graph, err := checker.Analyze(analyzers, loaded, nil)
		check(err)
		for _, action := range graph.Roots {
			check(action.Err)
			for _, diagnostic := range action.Diagnostics {
				at := action.Package.Fset.Position(diagnostic.Pos)
				findings = append(findings, finding{action.Analyzer.Name, at.Filename, at.Line, diagnostic.Message})
			}
		}
	}
	check(json.NewEncoder(os.Stdout).Encode(findings))
}
