// Package options holds the optional arguments of clientv3 calls.
package options

type SetOptions struct{}

type GetOptions struct{ ResourceVersion string }

type DeleteOptions struct{ ResourceVersion string }

type ListOptions struct{ Namespace, Name, ResourceVersion string }
