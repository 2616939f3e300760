// A worker for any engine that has the standard C API, wasm.h. For another API, replace answer().
//
//     cc -I ENGINE/include worker.c ENGINE/lib/libengine.so -o my-worker

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "wasm.h"

// Returns the place of the export `run`, or -1.
static int find_run(const wasm_module_t *module) {
    wasm_exporttype_vec_t exports;
    wasm_module_exports(module, &exports);
    int found = -1;
    for (size_t i = 0; i < exports.size; i++) {
        const wasm_name_t *name = wasm_exporttype_name(exports.data[i]);
        if (name->size == 3 && memcmp(name->data, "run", 3) == 0) found = (int)i;
    }
    wasm_exporttype_vec_delete(&exports);
    return found;
}

static const char *call(wasm_store_t *store, const wasm_module_t *module, int run) {
    static char line[32];
    wasm_extern_vec_t imports = WASM_EMPTY_VEC, exports;
    wasm_instance_t *instance = wasm_instance_new(store, module, &imports, NULL);
    if (!instance) return "trap cannot instantiate";
    wasm_instance_exports(instance, &exports);
    wasm_val_t result[1] = {WASM_I64_VAL(0)};
    wasm_val_vec_t arguments = WASM_EMPTY_VEC, results = WASM_ARRAY_VEC(result);
    wasm_trap_t *trap = wasm_func_call(wasm_extern_as_func(exports.data[run]), &arguments, &results);
    snprintf(line, sizeof line, "result %" PRId64, result[0].of.i64);
    if (trap) {
        strcpy(line, "trap");
        wasm_trap_delete(trap);
    }
    wasm_extern_vec_delete(&exports);
    wasm_instance_delete(instance);
    return line;
}

// Returns one line. If your engine has a message, put it after `reject` or `trap`.
static const char *answer(wasm_engine_t *engine, const wasm_byte_vec_t *bytes) {
    wasm_store_t *store = wasm_store_new(engine);
    wasm_module_t *module = wasm_module_new(store, bytes);
    const char *line = "reject";
    if (module) {
        int run = find_run(module);
        line = run < 0 ? "accept" : call(store, module, run);
        wasm_module_delete(module);
    }
    wasm_store_delete(store);
    return line;
}

int main(void) {
    wasm_engine_t *engine = wasm_engine_new();
    size_t length;
    while (scanf("%zu", &length) == 1 && getchar() == '\n') {
        wasm_byte_vec_t bytes;
        wasm_byte_vec_new_uninitialized(&bytes, length);
        if (fread(bytes.data, 1, length, stdin) != length || getchar() != '\n') return 1;
        puts(answer(engine, &bytes));
        fflush(stdout);
        wasm_byte_vec_delete(&bytes);
    }
    wasm_engine_delete(engine);
    return 0;
}
