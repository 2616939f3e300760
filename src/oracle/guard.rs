//! Turns a panic in a validator into a value.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

thread_local! {
    /// Present while this thread is guarded; the panic hook writes the cause into it.
    static CAUSE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`. If it panics, nothing is printed, and the error says where and why.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    // In front of libFuzzer's hook too, which would abort before anything unwinds.
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CAUSE.with_borrow(Option::is_none) {
                return previous(info);
            }
            let place = info.location().map_or(String::new(), |location| {
                let file = Path::new(location.file()).file_name().unwrap_or_default();
                format!(" at {}:{}", file.display(), location.line())
            });
            let reason = info.payload_as_str().and_then(|text| text.lines().next()).unwrap_or_default();
            CAUSE.set(Some(format!("panicked{place}: {}", reason.chars().take(200).collect::<String>())));
        }));
    });
    let outer = CAUSE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let cause = CAUSE.replace(outer);
    result.map_err(|_| cause.unwrap_or_default())
}
