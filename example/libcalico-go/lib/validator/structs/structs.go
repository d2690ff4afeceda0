// Package structs stands in for a struct validation library.
package structs

import (
	"errors"
	"fmt"
	"reflect"
)

// StructLevel is what a check sees: the struct, and a way to object to it.
type StructLevel interface {
	Current() reflect.Value
	ReportError(value any, field, structField, reason, param string)
}

type StructLevelFunc func(StructLevel)

// Validate holds at most one check for each struct type.
type Validate struct {
	checks map[reflect.Type]StructLevelFunc
}

func New() *Validate {
	return &Validate{checks: map[reflect.Type]StructLevelFunc{}}
}

func (v *Validate) RegisterStructValidation(check StructLevelFunc, types ...any) {
	for _, t := range types {
		v.checks[reflect.TypeOf(t)] = check
	}
}

// Struct checks obj and, recursively, its exported struct fields.
func (v *Validate) Struct(obj any) error {
	l := &level{value: reflect.Indirect(reflect.ValueOf(obj))}
	if l.value.Kind() != reflect.Struct {
		return nil
	}
	if check, ok := v.checks[l.value.Type()]; ok {
		check(l)
	}
	for i := range l.value.NumField() {
		if field := l.value.Field(i); field.CanInterface() {
			l.err = errors.Join(l.err, v.Struct(field.Interface()))
		}
	}
	return l.err
}

type level struct {
	value reflect.Value
	err   error
}

func (l *level) Current() reflect.Value { return l.value }

func (l *level) ReportError(value any, field, _, reason, _ string) {
	l.err = errors.Join(l.err, fmt.Errorf("%s = %v: %s", field, value, reason))
}
