// Says what controller-gen attaches markers to: a JSON array with a module's directory in, an object from each
// marker's value to the names of its owners out. +any is valid everywhere, and +groupName on a package only.
package main

import (
	"encoding/json"
	"log"
	"os"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

func main() {
	var directories []string
	must(json.NewDecoder(os.Stdin).Decode(&directories))
	registry := &markers.Registry{}
	for _, target := range []markers.TargetType{markers.DescribesPackage, markers.DescribesType, markers.DescribesField} {
		must(registry.Define("any", target, ""))
	}
	must(registry.Define("groupName", markers.DescribesPackage, ""))
	collector := &markers.Collector{Registry: registry}

	owners := map[string][]string{}
	note := func(owner string, values markers.MarkerValues) {
		for _, list := range values {
			for _, value := range list {
				owners[value.(string)] = append(owners[value.(string)], owner)
			}
		}
	}
	roots, err := loader.LoadRootsWithConfig(&packages.Config{Dir: directories[0]}, "./...")
	must(err)
	for _, root := range roots {
		values, err := markers.PackageMarkers(collector, root)
		must(err)
		note("package", values)
		must(markers.EachType(collector, root, func(info *markers.TypeInfo) {
			note(info.Name, info.Markers)
			for _, field := range info.Fields {
				note(field.Name, field.Markers)
			}
		}))
	}
	must(json.NewEncoder(os.Stdout).Encode(owners))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
