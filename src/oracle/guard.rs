//! Turns a panic in a validator into a value.

use std::cell::RefCell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

#[derive(Clone, Debug, Default)]
pub(crate) struct Panic {
    /// `file:line:column`, without the file's folder, which depends on the machine.
    pub site: Option<String>,
    reason: String,
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.site {
            Some(site) => write!(f, "panicked at {site}: {}", self.reason),
            None => write!(f, "panicked: {}", self.reason),
        }
    }
}

thread_local! {
    /// Present while this thread is guarded; the panic hook fills it in.
    static CAUGHT: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

/// Runs `work`. If it panics, nothing is printed, and the error says where and why.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    // In front of libFuzzer's hook too, which would abort before anything unwinds.
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CAUGHT.with_borrow(Option::is_none) {
                return previous(info);
            }
            let site = info.location().map(|location| {
                let file = Path::new(location.file()).file_name().unwrap_or_default();
                format!("{}:{}:{}", file.display(), location.line(), location.column())
            });
            let reason = info.payload_as_str().and_then(|text| text.lines().next()).unwrap_or_default();
            CAUGHT.set(Some(Panic { site, reason: reason.chars().take(200).collect() }));
        }));
    });
    let outer = CAUGHT.replace(Some(Panic::default()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let caught = CAUGHT.replace(outer);
    result.map_err(|_| caught.unwrap_or_default())
}
