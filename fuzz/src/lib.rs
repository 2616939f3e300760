//! Joins libFuzzer to `wasm_verdict::fuzzing`.

use std::cell::RefCell;

use wasm_verdict::fuzzing::Session;
pub use wasm_verdict::fuzzing::{Target, mutate};

include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// A sanitizer has to see each allocation.
#[cfg(not(has_sanitizer))]
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

thread_local! {
    // Unlike a static, it is dropped when libFuzzer exits, and so prints its last count.
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

pub fn start(target: Target) {
    let only_formats = libfuzzer_sys::rust_libfuzzer_debug_path().is_some();
    if only_formats {
        return;
    }
    #[cfg(unix)]
    default_to_plain_schedule();
    match Session::start(target, CHECKOUT.as_ref(), COMMITTED) {
        Ok(session) => SESSION.set(Some(session)),
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::exit(2);
        }
    }
}

/// With as many edges as one input here reaches, libFuzzer's entropic schedule takes most of the time. A target
/// cannot change a flag's default, so this process starts over with the flag.
#[cfg(unix)]
fn default_to_plain_schedule() {
    use std::os::unix::process::CommandExt;
    use std::{env, process::Command};

    let is_chosen = env::args_os().any(|argument| argument.as_encoded_bytes().starts_with(b"-entropic="));
    if let (false, Ok(program)) = (is_chosen, env::current_exe()) {
        let error = Command::new(program).arg("-entropic=0").args(env::args_os().skip(1)).exec();
        eprintln!("warning: cannot start over with -entropic=0, which would be faster: {error}");
    }
}

/// Takes the place of libFuzzer's hooks where `build.rs` says so. LLVM does not instrument a function with this prefix.
#[unsafe(no_mangle)]
extern "C" fn __sanitizer_ignore_comparison() {}

pub fn run(input: &[u8]) {
    SESSION.with_borrow_mut(|session| session.as_mut().expect("libFuzzer initialises on this thread").run(input));
}

/// Makes this program the named [`Target`]. Its input has a type of its own only so that `cargo fuzz fmt` shows cases.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

        struct Input<'a>(&'a [u8]);

        impl<'a> Arbitrary<'a> for Input<'a> {
            fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
                u.bytes(u.len()).map(Input)
            }
        }

        impl std::fmt::Debug for Input<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::Target::$name.describe(self.0))
            }
        }

        libfuzzer_sys::fuzz_target!(init: $crate::start($crate::Target::$name), |input: Input<'_>| $crate::run(input.0));
    };
}
