// The worker for node, bun, Firefox's xpcshell, and Binaryen in node.
// It reads `<length>\n<bytes>\n` and answers each module with a line.
"use strict";

/**
 * @typedef {object} Host
 * @property {(into: Uint8Array) => number} read Blocks for standard input; 0 at its end.
 * @property {(line: string) => void} write
 */
/** @typedef {(module: Uint8Array<ArrayBuffer>) => string} Validate */

const mode = typeof process === "undefined" ? "" : (process.argv[1] ?? "");
const runs = "runs" in globalThis || mode.startsWith("binaryen-");

const NEWLINE = 10;
const ZERO = 48;
const PREAMBLE = /^WebAssembly\.Module(\(\):)? | \(evaluating .*/g;

/** @returns {Host} */
function nodeHost() {
  const fs = require("node:fs");
  return { read: (into) => fs.readSync(0, into), write: (line) => fs.writeFileSync(1, line) };
}

/** @returns {Host} */
function xpcshellHost() {
  // xpcshell reads only text, so this calls the C library.
  const { ctypes } = ChromeUtils.importESModule("resource://gre/modules/ctypes.sys.mjs");
  const libc = ctypes.open(Services.appinfo.OS === "Darwin" ? "libSystem.B.dylib" : "libc.so.6");
  const read = libc.declare("read", ctypes.default_abi, ctypes.int, ctypes.int, ctypes.uint8_t.ptr, ctypes.size_t);
  return { read: (into) => read(0, into, into.length), write: dump };
}

/**
 * SpiderMonkey runs out of memory for code before it thinks of collecting the modules that it has compiled.
 * @returns {Validate}
 */
function collectingValidator() {
  let count = 0;
  return (module) => {
    if (runs && ++count % 500 === 0) Cu.forceGC();
    return validateWithEngine(module);
  };
}

/**
 * Calls `run`. A module that exports it with another type, or that might not end, comes with the export renamed.
 * @param {WebAssembly.Module} compiled
 */
function run(compiled) {
  if (!WebAssembly.Module.exports(compiled).some(({ name }) => name === "run")) return "accept";
  try {
    return `result ${/** @type {() => bigint} */ (new WebAssembly.Instance(compiled).exports.run)()}`;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) return `trap ${error.message.replace(PREAMBLE, "")}`;
    if (error instanceof Error) throw error;
    return "trap uncaught exception";
  }
}

/** @type {Validate} */
function validateWithEngine(module) {
  try {
    if (runs) {
      const compiled = new WebAssembly.Module(module);
      if ("warmsUp" in globalThis) run(compiled);
      return run(compiled);
    }
    if (WebAssembly.validate(module)) return "accept";
    // Only compiling says what is wrong.
    new WebAssembly.Module(module);
    return "reject WebAssembly.validate refuses a module that compiles";
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return `reject ${error.message.replace(PREAMBLE, "")}`;
    if (error instanceof RangeError || /out of memory/i.test(String(error))) return "abstain limit: out of memory";
    throw error;
  }
}

/**
 * Loads Binaryen, and also gives the memory of its instance, which it does not export.
 * @param {string} library
 */
async function loadBinaryen(library) {
  const { instantiate } = WebAssembly;
  /** @type {WebAssembly.Memory[]} */
  const memories = [];
  /** @type {(bytes: BufferSource, imports: WebAssembly.Imports) => Promise<unknown>} */
  const watching = async (bytes, imports) => {
    const loaded = await instantiate(bytes, imports);
    memories.push(...Object.values(loaded.instance.exports).filter((it) => it instanceof WebAssembly.Memory));
    return loaded;
  };
  Object.assign(WebAssembly, { instantiate: watching });
  const { default: binaryen } = await import(require("node:url").pathToFileURL(library).href);
  return { binaryen, memory: memories.at(0) };
}

/**
 * @param {string} library The path of Binaryen's `index.js`.
 * @param {string[]} features Names in its `Features`.
 * @returns {Promise<Validate>}
 */
async function binaryenValidator(library, features) {
  // Binaryen explains itself only on the console, and binds these two as it loads.
  let printed = "";
  console.log = console.error = (line) => void (printed += printed.length < 2000 ? `${line}\n` : "");
  const { binaryen, memory } = await loadBinaryen(library);
  // The JavaScript API has no name for this feature. Its bit is that of `FeatureSet` in Binaryen's wasm-features.h.
  /** @type {Record<string, number>} */
  const bits = { CustomDescriptors: 1 << 21, ...binaryen.Features };
  const enabled = features.reduce((all, name) => all | (bits[name] ?? 0), 0);
  // A parse error is printed without a newline, and stays buffered until this module's complaint follows it.
  const invalid = new binaryen.Module();
  invalid.addFunction("f", binaryen.none, binaryen.i32, [], invalid.i64.const(0n));
  // A warning about an earlier module may have stayed buffered in the same way.
  const complaint = () => printed.slice(Math.max(0, printed.search(/\[(wasm-validator|parse exception)/)));
  const pristine = memory && new Uint8Array(memory.buffer.slice(0));
  let isSpent = false;

  /** @type {Validate} */
  const judge = (bytes) => {
    printed = "";
    let module;
    try {
      module = binaryen.readBinary(bytes, enabled);
      module.setFeatures(enabled);
      if (!module.validate()) return `reject ${complaint()}`;
      if (!runs) return "accept";
      if (mode === "binaryen-optimize") module.optimize();
      const written = module.emitBinary();
      // V8 lacks some of Binaryen's features, and has limits of its own.
      if (!WebAssembly.validate(written) && !WebAssembly.validate(bytes)) return "abstain unsupported: by V8";
      const answer = validateWithEngine(written);
      // Binaryen takes an allocation to have no effect, as the specification does, and may move one out of an `if`.
      const hasMovedAllocation = mode === "binaryen-optimize" && answer === "trap requested new array is too large";
      if (hasMovedAllocation) return "abstain limit: V8's array length";
      return answer.replace(/^reject /, "reject it writes an invalid module: ");
    } catch (error) {
      const { message } = /** @type {{message: string}} */ (error);
      if (error instanceof RangeError || /bad_alloc/.test(message)) {
        isSpent = true;
        return "abstain limit: out of memory";
      }
      // An assertion or a trap. What C++ throws is no `Error`.
      if (error instanceof Error) {
        module = undefined;
        return `crash fatal: ${message}`;
      }
      invalid.validate();
      return `reject ${complaint().split("[wasm-validator")[0].trim() || message}`;
    } finally {
      module?.dispose();
    }
  };

  /**
   * A throw leaves the library's stack pointer where it was. `createType` resets that after it has read its argument.
   * @type {Validate}
   */
  const judgeOnOwnStack = (bytes) => {
    let answer = "";
    binaryen.createType({
      get length() {
        if (answer) return 0;
        answer = judge(bytes);
        // Putting its memory back takes a hundredth of the time that a new process does.
        if (answer.startsWith("crash") && pristine) new Uint8Array(memory.buffer).fill(0).set(pristine);
        return 0;
      },
    });
    return answer;
  };

  return (bytes) => {
    // A worker that leaves is replaced.
    if (isSpent) process.exit(0);
    const answer = judgeOnOwnStack(bytes);
    if (!answer.startsWith("crash") || (pristine && judgeOnOwnStack(bytes) === answer)) return answer;
    process.stderr.write(`${answer.slice("crash ".length)}\n`);
    process.exit(2);
  };
}

/**
 * @param {Host} host
 * @param {Validate} validate
 * @param {number} patience How many answers may wait for one write, which costs more than validating a small module.
 */
function serve(host, validate, patience) {
  const buffer = new Uint8Array(1 << 16);
  let start = 0;
  let end = 0;
  /** @type {string[]} */
  const answers = [];
  const flush = () => answers.length > 0 && host.write(answers.splice(0).join(""));
  const available = () => {
    if (start === end) {
      flush();
      [start, end] = [0, host.read(buffer)];
    }
    return start < end;
  };
  for (;;) {
    let length = 0;
    while (available() && buffer[start] !== NEWLINE) length = length * 10 + buffer[start++] - ZERO;
    if (start++ >= end) return;

    let frame = buffer.subarray(start, start + length);
    if (start + length < end) {
      start += length + 1;
    } else {
      frame = new Uint8Array(length + 1);
      for (let filled = 0; filled < frame.length; ) {
        if (!available()) return;
        const piece = buffer.subarray(start, Math.min(end, start + frame.length - filled));
        frame.set(piece, filled);
        filled += piece.length;
        start += piece.length;
      }
      frame = frame.subarray(0, length);
    }
    // Messages quote names from the module, which may hold anything.
    answers.push(`${validate(frame).slice(0, 1 << 16).replace(/[^ -~]+/g, " ")}\n`);
    if (answers.length >= patience) flush();
  }
}

if (typeof process === "undefined") {
  serve(xpcshellHost(), collectingValidator(), 100);
} else if (mode.startsWith("binaryen")) {
  binaryenValidator(process.argv[2], process.argv.slice(3)).then((validate) => serve(nodeHost(), validate, 1));
} else {
  serve(nodeHost(), validateWithEngine, 100);
}
