// Package namespace knows the scope of each Kind.
package namespace

import apiv3 "example.com/api/pkg/apis/projectcalico/v3"

// IsNamespaced reports whether objects of the Kind live in a namespace.
func IsNamespaced(kind string) bool {
	switch kind {
	case apiv3.KindRelayPolicy:
		return true
	default:
		return false
	}
}
