// Package model defines the keys and values that backends and syncers exchange.
package model

import "fmt"

// Key identifies one value.
type Key interface{ fmt.Stringer }

// ListInterface identifies a set of values.
type ListInterface interface{ isList() }

// KVPair is a value with its key. A nil Value stands for a deletion.
type KVPair struct {
	Key   Key
	Value any
}
