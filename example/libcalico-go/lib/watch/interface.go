// Package watch names what a Watch call returns.
package watch

import kwatch "k8s.io/apimachinery/pkg/watch"

// Interface is a stream of changes.
type Interface = kwatch.Interface
