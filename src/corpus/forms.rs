//! Splits a `.wast` text into its top-level forms, so that one that is damaged costs no other.

use std::ops::Range;

use wast::lexer::{Lexer, TokenKind};

/// A directive, a module's field, or stray text between them.
#[derive(Debug, Default)]
pub(super) struct Form<'a> {
    pub range: Range<usize>,
    /// The first few, at any depth, such as `assert_invalid`, `module`, `binary`.
    pub keywords: Vec<&'a str>,
    pub comments: Vec<&'a str>,
    pub is_annotation: bool,
}

pub(super) fn lexer(text: &str) -> Lexer<'_> {
    let mut lexer = Lexer::new(text);
    // The official suite tests names with such characters.
    lexer.allow_confusing_unicode(true);
    lexer
}

pub(super) fn split(text: &str) -> Vec<Form<'_>> {
    let (lexer, mut forms) = (lexer(text), Vec::<Form<'_>>::new());
    let (mut position, mut depth) = (0, 0usize);
    while position < text.len() {
        let start = position;
        let kind = lexer.parse(&mut position).ok().flatten().map(|token| token.kind);
        // An assertion at the start of a line ends a form that lacks a parenthesis. Only a thread holds assertions.
        let is_assertion = text[start..].starts_with("(assert_") && text[..start].ends_with('\n');
        if is_assertion && forms.last().is_some_and(|form| form.keywords.first() != Some(&"thread")) {
            depth = 0;
        }
        let is_comment = matches!(kind, Some(TokenKind::LineComment | TokenKind::BlockComment));
        if kind == Some(TokenKind::Whitespace) || (is_comment && depth == 0) {
            continue;
        }
        let is_stray = |form: &Form<'_>| !text[form.range.start..].starts_with('(');
        if depth == 0 && (kind == Some(TokenKind::LParen) || !forms.last().is_some_and(is_stray)) {
            forms.push(Form { range: start..start, is_annotation: text[start..].starts_with("(@"), ..Form::default() });
        }
        let Some(form) = forms.last_mut() else { continue };
        match kind {
            Some(TokenKind::LParen) => depth += 1,
            Some(TokenKind::RParen) => depth = depth.saturating_sub(1),
            Some(TokenKind::Keyword) if form.keywords.len() < 4 => form.keywords.push(&text[start..position]),
            Some(_) if is_comment => form.comments.push(&text[start..position]),
            Some(_) => {}
            // What does not lex lasts until a line begins a new form. A comment that is never closed takes the rest.
            None => {
                let next = text[start..].find("\n(").filter(|_| !text[start..].starts_with("(;"));
                (position, depth, form.is_annotation) = (next.map_or(text.len(), |at| start + at + 1), 0, false);
            }
        }
        form.range.end = position;
    }
    forms
}
