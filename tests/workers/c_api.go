// Stands in for wazero.go where Go's modules cannot be downloaded: it asks an engine through the example in C.
package main

/*
#include <stdlib.h>
#define main c_main
#include "worker.c"
#undef main

static const char *ask(char *data, size_t size) {
    static wasm_engine_t *engine;
    if (!engine) engine = wasm_engine_new();
    wasm_byte_vec_t bytes = {size, data};
    return answer(engine, &bytes);
}
*/
import "C"

func answer(binary []byte) string {
	data := C.CBytes(binary)
	defer C.free(data)
	return C.GoString(C.ask((*C.char)(data), C.size_t(len(binary))))
}
