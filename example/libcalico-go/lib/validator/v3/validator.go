// Package v3 checks objects before clientv3 writes them.
package v3

import (
	api "example.com/api/pkg/apis/projectcalico/v3"

	validator "example.com/calico/libcalico-go/lib/validator/structs"
)

var validate = validator.New()

func init() {
	registerStructValidator(validate, validateRelayPolicySpec, api.RelayPolicySpec{})
}

// Validate runs the checks registered for obj and the structs within it.
func Validate(obj any) error {
	return validate.Struct(obj)
}

func registerStructValidator(v *validator.Validate, check validator.StructLevelFunc, types ...any) {
	v.RegisterStructValidation(check, types...)
}

// validateRelayPolicySpec repeats the XValidation rule on the Spec.
func validateRelayPolicySpec(structLevel validator.StructLevel) {
	spec := structLevel.Current().Interface().(api.RelayPolicySpec)
	if spec.Action == api.RelayActionForward && spec.Via == "" {
		structLevel.ReportError(spec.Via, "Via", "", "via is required when action is Forward", "")
	}
}
