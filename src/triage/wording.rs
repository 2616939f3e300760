//! An engine's message, without what depends on the module. It is the last resort for telling two causes apart.

use std::collections::HashSet;
use std::fmt;
use std::sync::LazyLock;

use crate::wasm::ops;

const MOST_WORDS: usize = 10;
const TYPE_WORDS: &str = "ref null mut exact bot func extern any eq struct array exn none nofunc noextern noexn funcref \
    externref anyref eqref structref arrayref exnref nullref nullfuncref nullexternref nullexnref";
const PLACE_WORDS: &str = "at offset of in function implicit dead code";

/// The first words of a message that are no names, numbers, types, instructions or places.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wording(Vec<String>);

impl Wording {
    pub fn new(message: &str) -> Wording {
        static VARYING: LazyLock<HashSet<&str>> = LazyLock::new(|| {
            TYPE_WORDS.split(' ').chain(PLACE_WORDS.split(' ')).chain(ops::KNOWN.iter().map(|op| op.name)).collect()
        });
        let message = message.to_ascii_lowercase();
        let is_word = |token: &&str| {
            // The names in a reduced module are short, and not every message quotes them.
            token.len() > 2
                && token.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
                && !VARYING.contains(token)
        };
        // A message may say one thing for each of several faults.
        let mut words: Vec<String> = Vec::new();
        for word in unquoted_tokens(&message).filter(is_word) {
            if words.len() < MOST_WORDS && words.iter().all(|earlier| earlier != word) {
                words.push(word.to_owned());
            }
        }
        Wording(words)
    }

    /// Whether they share most of their words. A name that a message does not quote is one that they do not share.
    pub fn is_like(&self, other: &Wording) -> bool {
        let shared = self.0.iter().filter(|word| other.0.contains(word)).count();
        3 * shared >= 2 * self.0.len().max(other.0.len())
    }
}

/// Names, with any dots within them. Every divergence comes here, and a regular expression took most of its time.
fn unquoted_tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            if is_letter(first) || first == '$' {
                let goes_on = |(nth, c): (usize, char)| {
                    is_letter(c) || c == '$' || (c == '.' && rest[nth + 1..].starts_with(is_letter))
                };
                at += rest.char_indices().find(|&next| !goes_on(next)).map_or(rest.len(), |(end, _)| end);
                return Some(&text[start..at]);
            }
            at += first.len_utf8();
            if matches!(first, '"' | '`') || (first == '\'' && !text[..start].ends_with(is_letter)) {
                at += text[at..].find(first).map_or(0, |end| end + 1);
            }
        }
    })
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::Wording;

    #[test]
    fn a_wording_is_the_same_for_any_module() {
        let one = Wording::new(
            "Compiling function #0:\"main\" failed: f64.neg[0] expected type f64, found br_if of type (ref null 3) @+25",
        );
        let other = Wording::new(
            "Compiling function #12 failed: local.set[1] expected type anyref, found select of type i32 @+7",
        );
        assert_eq!((one.to_string().as_str(), &one), ("compiling-failed-expected-type-found", &other));
        let quoted = Wording::new("can't find `some name` nor 'other name', 5\" long: é.field $var. end");
        assert_eq!(quoted.to_string(), "can-find-nor-long");
        assert!(!one.is_like(&Wording::new("Compiling function #0 failed: invalid local index: 4")));
        assert!(Wording::new("duplicate export name foo").is_like(&Wording::new("duplicate export name bar")));
    }
}
