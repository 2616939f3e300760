//! The sites of crashes, from reports in the form that each runtime prints.

use std::process::ExitStatus;

use crate::engines::crash::{read, summary, tail};

/// `@` stands for a build folder, and `%` for a number that differs from run to run.
const REPORTS: &[(&str, Option<&str>)] = &[
    ("thread 'main' (%) panicked at @/src/ops.rs:12:5:\nindex % is bad\nnote: run with", Some("ops.rs:12:5")),
    ("thread 'main' panicked at 'bad %', @/src/ops.rs:12:5\n", Some("ops.rs:12:5")),
    ("thread 'main' panicked at /rustc/%/library/alloc/src/raw_vec.rs:2:5:\ncapacity overflow", None),
    (
        "panic: index out of range [%]\n\ngoroutine % [running]:\npanic({0x%})\n\t@/runtime/panic.go:9 +0x%\n\
         main.(*V).pop(0x%)\n\t@/check.go:41 +0x1d\nmain.main()\n\t@/main.go:7 +0x2",
        Some("panic at check.go:41"),
    ),
    (
        "Traceback (most recent call last):\n  File \"@/w.py\", line 3, in <module>\n    f()\n  File \"@/v.py\", line 9, \
         in f\n    g()\n  File \"/usr/lib/python3.12/enum.py\", line 5, in g\nValueError: % is bad",
        Some("ValueError at v.py:9"),
    ),
    ("Traceback (most recent call last):\n  File \"v.py\", line %, in f\nRecursionError: too deep", None),
    (
        "Exception in thread \"main\" java.lang.IndexOutOfBoundsException: %\n\
         \tat java.base/java.util.ArrayList.get(ArrayList.java:4)\n\tat a.V.pop(V.java:8)\n\tat a.M.main(M.java:2)",
        Some("java.lang.IndexOutOfBoundsException at a.V.pop(V.java:8)"),
    ),
    (
        "@/v.js:4\n  x.y\n  ^\n\nTypeError: bad %\n    at Buffer.f (node:buffer:1:2)\n    at pop (@/v.js:4:7)\n\nNode.js v26.0.0",
        Some("TypeError at v.js:4:7"),
    ),
    (
        "Fatal error: exception Failure(\"%\")\nRaised at Stdlib.failwith in file \"stdlib.ml\", line 29\n\
         Called from Valid.pop in file \"@/valid.ml\", line 80, characters 2-9",
        Some("Failure at valid.ml:80"),
    ),
    ("thread % panic: overflow\n@/v.zig:3:9: 0x% in pop (v)", Some("panic at v.zig:3:9")),
    ("v%: @/v.c:31: pop: Assertion `n > 0' failed.", Some("Assertion `n > 0' failed at v.c:31")),
    ("Assertion failed: (n > 0), function pop, file @/v.c, line 31.", Some("Assertion failed: (n > 0) at v.c:31")),
    ("#\n# Fatal error in @/d.cc, line 7\n# Check failed: a < b (% vs. 2).\n#", Some("Check failed: a < b at d.cc:7")),
    (
        "==%==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x%\nREAD of size %\n\
         \x20   #0 0x% in __interceptor_memcpy ../libsanitizer/x.inc:8\n    #1 0x% in v::Read(char*, int) @/r.cc:10:3\n\
         \x20   #2 0x% in decode @/d.c:20\n    #3 0x% in __libc_start_main ../csu/libc-start.c:3\n\n\
         allocated here:\n    #0 0x% in other @/o.c:1\n",
        Some("AddressSanitizer: heap-buffer-overflow at r.cc:10:3 in v::Read < decode"),
    ),
    (
        "==%==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x%\n    #0 0x% in leb @/e.c:7\n\
         \x20   #1 0x% in caller% @/e.c:%\n\nallocated by thread T0 here:\n    #0 0x% in xmalloc @/e.c:5\n\
         \x20   #1 0x% in load @/e.c:13\n",
        Some("AddressSanitizer: heap-buffer-overflow at e.c:7 in leb, on what e.c:13 allocated"),
    ),
    (
        "==%==ERROR: AddressSanitizer: heap-use-after-free on address 0x%\n    #0 0x% in at @/e.c:8\n\n\
         freed by thread T0 here:\n    #0 0x% in pop @/e.c:9\n\n\
         previously allocated by thread T0 here:\n    #0 0x% in push @/e.c:2\n",
        Some("AddressSanitizer: heap-use-after-free at e.c:8 in at, on what e.c:9 freed"),
    ),
    (
        "==%==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x%\n    #0 0x% in at @/e.c:8\n\n\
         \x20   [32, 48) 'other' (line 3)\n    [64, 80) 'slots' (line 4) <== Memory access at offset % overflows\n",
        Some("AddressSanitizer: stack-buffer-overflow at e.c:8 in at, on slots"),
    ),
    (
        "==%==ERROR: AddressSanitizer: global-buffer-overflow on address 0x%\n    #0 0x% in at @/e.c:8\n\n\
         0x% is located % bytes to the right of global variable 'names' defined in '@/e.c:6:52'\n",
        Some("AddressSanitizer: global-buffer-overflow at e.c:8 in at, on names"),
    ),
    (
        "==%==WARNING: MemorySanitizer: use-of-uninitialized-value\n    #0 0x%  (@/v+0x12ab) (BuildId: %)\n",
        Some("MemorySanitizer: use-of-uninitialized-value at v+0x12ab"),
    ),
    ("@/leb.c:9:14: runtime error: shift exponent % is too large", Some("UndefinedBehaviorSanitizer at leb.c:9:14")),
];

#[test]
fn a_crash_has_one_site_wherever_it_was_built_and_run() {
    for &(report, site) in REPORTS {
        for (folder, number, newline) in [("/home/a/x-1.2", "41", "\n"), ("/b", "7001", "\r\n")] {
            let stderr = format!("log\n{report}").replace('@', folder).replace('%', number).replace('\n', newline);
            assert_eq!(read(&stderr).map(|report| report.site), Some(site.map(str::to_owned)), "{stderr}");
        }
    }
}

#[test]
fn a_complaint_about_a_module_is_no_crash_report() {
    for stderr in ["Type check failed: i32", "Fatal: error validating input", "Error: bad\n    at f (/v.js:1:2)", ""] {
        assert_eq!(read(stderr), None);
    }
}

#[test]
fn a_summary_reads_the_same_in_every_run() {
    let stderr = |id: u64| format!("noise\nthread 'main' ({id}) panicked at a.rs:1:2:\nbad 0x7f{id:010x}\nnote: x");
    let first = summary(ExitStatus::default(), &stderr(41));
    assert_eq!(first, summary(ExitStatus::default(), &stderr(977)));
    assert!(first.contains("thread 'main' panicked at a.rs:1:2: bad"), "{first}");
}

#[test]
fn the_tail_is_whole_lines() {
    let kept = tail(&("é log\n".repeat(5000) + "last\nShadow bytes around the buggy address:\n00"));
    assert!(kept.len() <= 4000 && kept.starts_with("é log\n") && kept.ends_with("\nlast"), "{kept}");
}
