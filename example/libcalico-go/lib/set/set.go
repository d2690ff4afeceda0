// Package set is a minimal generic set.
package set

type Set[T comparable] map[T]bool

func FromArray[T comparable](items []T) Set[T] {
	s := Set[T]{}
	for _, item := range items {
		s[item] = true
	}
	return s
}

func (s Set[T]) Discard(item T) { delete(s, item) }
