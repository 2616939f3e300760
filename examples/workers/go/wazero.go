package main

import (
	"context"
	"fmt"

	"github.com/tetratelabs/wazero"
)

// answer asks wazero's interpreter. For another engine, replace this file.
func answer(binary []byte) string {
	ctx := context.Background()
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(ctx)
	module, err := runtime.CompileModule(ctx, binary)
	if err != nil {
		return "reject " + err.Error()
	}
	if module.ExportedFunctions()["run"] == nil {
		return "accept"
	}
	instance, err := runtime.InstantiateModule(ctx, module, wazero.NewModuleConfig().WithStartFunctions())
	if err != nil {
		return "trap " + err.Error()
	}
	results, err := instance.ExportedFunction("run").Call(ctx)
	if err != nil {
		return "trap " + err.Error()
	}
	return fmt.Sprint("result ", int64(results[0]))
}
