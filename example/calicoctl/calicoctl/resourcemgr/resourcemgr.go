// Package resourcemgr tells calicoctl how to read, write and print each Kind.
package resourcemgr

import (
	"context"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	client "example.com/calico/libcalico-go/lib/clientv3"
)

type (
	ResourceObject interface {
		runtime.Object
		metav1.Object
	}
	ResourceListObject interface {
		runtime.Object
		metav1.ListInterface
	}
	ResourceActionCommand     func(context.Context, client.Interface, ResourceObject) (ResourceObject, error)
	ResourceListActionCommand func(context.Context, client.Interface, ResourceObject) (ResourceListObject, error)
)

// Manager is all that the commands know of a Kind.
type Manager struct {
	Empty                       ResourceObject
	EmptyList                   ResourceListObject
	IsNamespaced                bool
	Headings, WideHeadings      []string
	Columns                     map[string]string // heading to text/template source
	Create, Update, Delete, Get ResourceActionCommand
	List                        ResourceListActionCommand
}

var managers = map[string]*Manager{}

func registerResource(res ResourceObject, resList ResourceListObject, isNamespaced bool, names []string,
	tableHeadings, tableHeadingsWide []string, headingsMap map[string]string,
	create, update, delete, get ResourceActionCommand, list ResourceListActionCommand,
) {
	m := &Manager{res, resList, isNamespaced, tableHeadings, tableHeadingsWide, headingsMap, create, update, delete, get, list}
	for _, name := range names {
		managers[name] = m
	}
}

// Lookup finds a Kind by any of the names that a user may type.
func Lookup(name string) (*Manager, bool) {
	m, ok := managers[strings.ToLower(name)]
	return m, ok
}
