//! Decisions read from the input, mostly a byte each. They cannot fail: when it runs out, each takes its first option.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

pub(super) struct Choices<'a>(&'a [u8]);

impl<'a> Choices<'a> {
    pub fn new(input: &'a [u8]) -> Choices<'a> {
        Choices(input)
    }

    /// The choices that are left, for a generator that is built on `arbitrary`.
    pub fn rest(&self) -> Unstructured<'a> {
        Unstructured::new(self.0)
    }

    /// Runs another generator on a long input of its own, grown from a few bytes of this one. It would otherwise
    /// use up a fuzzer's short input.
    pub fn delegate<T>(&mut self, generate: impl FnOnce(&mut Choices<'_>) -> T) -> T {
        let mut input = [0; 2048];
        fastrand::Rng::with_seed(u32::from_le_bytes([(); 4].map(|()| self.byte())).into()).fill(&mut input);
        generate(&mut Choices(&input))
    }

    pub fn exhausted(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().map_or(0, |&byte| byte)
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        match bound {
            ..=1 => 0,
            2..=128 => (self.byte() % bound as u8).into(),
            _ => u32::from_le_bytes([self.byte(), self.byte(), self.byte(), 0]) as usize % bound,
        }
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 1
    }

    pub fn coin(&mut self) -> bool {
        self.one_in(2)
    }

    /// One of `options`, which must not be empty.
    pub fn of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn among<I: Iterator + Clone>(&mut self, mut options: I) -> Option<I::Item> {
        let count = options.clone().count();
        options.nth(self.below(count))
    }

    /// One of the items that are `suitable`, and its index.
    pub fn entry<T: Clone>(&mut self, items: &[T], suitable: impl Fn(&T) -> bool) -> Option<(u32, T)> {
        let (index, item) = self.among((0..).zip(items).filter(|(_, item)| suitable(item)))?;
        Some((index, item.clone()))
    }
}
