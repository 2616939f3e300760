//! The ways in which a pass proposes edits to a small module, which it holds as a tree.

use super::Problem;
use super::shape::{exceptional, roles};
use crate::edit::{self, Bodies, Node};

pub(super) struct Shrinker<'a, 'b> {
    problem: &'a mut Problem<'b>,
    /// The best module so far.
    pub module: Node,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub fn new(problem: &'a mut Problem<'b>) -> Shrinker<'a, 'b> {
        Shrinker { module: edit::parse(&problem.best, Bodies::Parsed), problem }
    }

    pub fn must_stop(&self) -> bool {
        (self.problem.must_stop)()
    }

    fn propose(
        &mut self,
        edit: impl FnOnce(&mut Node) -> Option<()>,
        offer: fn(&mut Problem<'b>, Vec<u8>) -> bool,
    ) -> bool {
        if self.must_stop() {
            return false;
        }
        let mut candidate = self.module.clone();
        let bytes = edit(&mut candidate).map(|()| candidate.encode());
        drop(candidate);
        let is_better = bytes.is_some_and(|bytes| offer(self.problem, bytes));
        if is_better {
            self.module = edit::parse(&self.problem.best, Bodies::Parsed);
        }
        is_better
    }

    /// Proposes the best module as `edit` changes it, unless that returns none.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Node) -> Option<()>) -> bool {
        self.propose(edit, Problem::attempt)
    }

    /// The same for an edit that lowers a number, whose bytes need not be lower: LEB128 begins with the low bits.
    pub fn attempt_lower(&mut self, edit: impl FnOnce(&mut Node) -> Option<()>) -> bool {
        self.propose(edit, Problem::attempt_if_no_larger)
    }

    /// Lowers a number, which is now `value`, to the threshold below which the test fails, and returns that.
    pub fn bisect(&mut self, mut value: u64, set: impl Fn(&mut Node, u64) -> Option<()>) -> u64 {
        let (mut lowest, mut guess) = (0, value.saturating_sub(1));
        while lowest < value {
            if self.attempt_lower(|module| set(module, guess)) {
                value = guess;
            } else {
                lowest = guess + 1;
            }
            guess = lowest + (value - lowest) / 2;
        }
        value
    }

    /// Calls `propose` with each node that is `wanted`, and its number among those, for use with [`Node::find_mut`].
    /// It leaves out a node that is one of many in its role.
    pub fn for_each(&mut self, wanted: impl Fn(&Node) -> bool, mut propose: impl FnMut(&mut Self, usize, &Node)) {
        let (mut nth, mut known) = (0, None);
        while !self.must_stop() {
            known.take_if(|(successes, _)| *successes != self.problem.successes);
            let (_, places) =
                known.get_or_insert_with(|| (self.problem.successes, exceptional(roles(&self.module, &wanted))));
            let Some(&place) = places.get(places.partition_point(|&place| place < nth)) else { return };
            let Some(node) = self.module.find_mut(place, &wanted).map(|node| node.clone()) else { return };
            let count = places.len();
            propose(self, place, &node);
            // If that node is no longer wanted, the next one has its number.
            let has_left = known.as_ref().is_some_and(|(successes, _)| *successes != self.problem.successes)
                && exceptional(roles(&self.module, &wanted)).len() < count;
            nth = place + usize::from(!has_left);
        }
    }

    /// Proposes, for each node that is `wanted`, its `replacements` in turn until one is taken. Nodes that are many in
    /// their role get only their first, by halves.
    pub fn replace_each(&mut self, wanted: impl Fn(&Node) -> bool, replacements: impl Fn(&Node) -> Vec<Node>) {
        let first = |node: &Node| replacements(node).into_iter().next().filter(|first| first != node);
        let mut common = roles(&self.module, &wanted);
        let mut rare = exceptional(common.iter().copied()).into_iter().peekable();
        let mut places = 0..;
        common.retain(|_| places.next().is_some_and(|place| rare.next_if_eq(&place).is_none()));
        common.sort_unstable();
        common.dedup();
        for role in common {
            self.replace_many(role, &|node| wanted(node) && first(node).is_some(), first);
        }
        self.for_each(&wanted, |shrinker, nth, node| {
            let mut proposals = replacements(node).into_iter().filter(|replacement| replacement != node);
            proposals.any(|replacement| {
                shrinker.attempt(|module| module.find_mut(nth, &wanted).map(|node| *node = replacement))
            });
        });
    }

    fn replace_many(&mut self, role: u16, wanted: &impl Fn(&Node) -> bool, first: impl Fn(&Node) -> Option<Node>) {
        let parse = |bytes: &[u8]| edit::parse(bytes, Bodies::Parsed);
        self.problem.by_halves(
            |bytes| Some(roles(&parse(bytes), wanted).into_iter().filter(|&other| other == role).collect()),
            |bytes, range| {
                let mut module = parse(bytes);
                let (mut roles, mut numbers) = (roles(&module, wanted).into_iter(), 0..);
                module.visit_mut(&mut |node| {
                    let has_role = wanted(node) && roles.next() == Some(role);
                    if has_role && numbers.next().is_some_and(|nth| range.contains(&nth)) {
                        first(node).into_iter().for_each(|replacement| *node = replacement);
                    }
                });
                Some(module.encode())
            },
        );
        self.module = parse(&self.problem.best);
    }
}
