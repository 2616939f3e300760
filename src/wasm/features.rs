//! The proposals that can be switched on and off, and sets of them.

use std::fmt;
use std::str::FromStr;

macro_rules! features {
    ($($variant:ident $name:literal $origin:literal [$($prerequisite:ident)*],)*) => {
        /// One proposal, named as `wasm-tools` names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = concat!("`", $name, "` (", $origin, ")")] $variant,)*
        }

        impl Feature {
            pub(crate) const ALL: &[Feature] = &[$(Feature::$variant,)*];

            /// The name in a feature list, such as `sign-extension`.
            pub const fn name(self) -> &'static str {
                match self { $(Feature::$variant => $name,)* }
            }

            /// The release of the standard that took it in.
            pub(crate) const fn origin(self) -> &'static str {
                match self { $(Feature::$variant => $origin,)* }
            }

            /// The features that its proposal builds on directly.
            pub(crate) const fn prerequisites(self) -> Features {
                match self { $(Feature::$variant => Features::NONE$(.with(Feature::$prerequisite))*,)* }
            }
        }
    };
}

// In the order of standardisation: the profiles below are prefixes of this list. Prerequisites are in brackets,
// and come earlier in it.
features! {
    MutableGlobal "mutable-global" "Wasm 1.0" [],
    SignExtension "sign-extension" "Wasm 2.0" [],
    SaturatingFloatToInt "saturating-float-to-int" "Wasm 2.0" [],
    MultiValue "multi-value" "Wasm 2.0" [],
    BulkMemory "bulk-memory" "Wasm 2.0" [],
    ReferenceTypes "reference-types" "Wasm 2.0" [BulkMemory],
    Simd "simd" "Wasm 2.0" [],
    TailCall "tail-call" "Wasm 3.0" [],
    ExtendedConst "extended-const" "Wasm 3.0" [],
    MultiMemory "multi-memory" "Wasm 3.0" [],
    Memory64 "memory64" "Wasm 3.0" [],
    RelaxedSimd "relaxed-simd" "Wasm 3.0" [Simd],
    Exceptions "exceptions" "Wasm 3.0" [ReferenceTypes],
    FunctionReferences "function-references" "Wasm 3.0" [ReferenceTypes],
    Gc "gc" "Wasm 3.0" [FunctionReferences],
    Threads "threads" "not in Wasm 3.0" [],
    LegacyExceptions "legacy-exceptions" "not in Wasm 3.0" [],
    WideArithmetic "wide-arithmetic" "not in Wasm 3.0" [],
    CustomPageSizes "custom-page-sizes" "not in Wasm 3.0" [],
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of features. It parses from, and prints as, a list such as `wasm2,gc,-simd`.
///
/// A list is read from left to right, starting from [`Features::BROWSER`]. A profile replaces the set so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features(u32);

const RELAXED: u32 = 1 << 31;
const _: () = assert!(Features::ALL.0 < RELAXED);

const PROFILES: [(&str, Features); 4] =
    [("wasm3", Features::WASM3), ("wasm2", Features::WASM2), ("wasm1", Features::WASM1), ("mvp", Features::NONE)];

impl Features {
    /// No feature: the 2017 release, in which a mutable global could not be imported or exported.
    pub const NONE: Features = Features(0);
    /// WebAssembly 1.0.
    pub const WASM1: Features = Features::up_to(Feature::MutableGlobal);
    /// WebAssembly 2.0.
    pub const WASM2: Features = Features::up_to(Feature::Simd);
    /// WebAssembly 3.0, which has no threads.
    pub const WASM3: Features = Features::up_to(Feature::Gc);
    /// What browsers ship: `wasm3,threads,legacy-exceptions`.
    pub const BROWSER: Features = Features::WASM3.with(Feature::Threads).with(Feature::LegacyExceptions);
    /// Every feature that this validator implements.
    pub const ALL: Features = Features((1 << Feature::ALL.len()) - 1);

    const fn up_to(last: Feature) -> Features {
        Features((2 << last as u32) - 1)
    }

    /// Whether `feature` is on.
    pub const fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u32) != 0
    }

    /// This set with `feature` on.
    #[must_use]
    pub const fn with(self, feature: Feature) -> Features {
        Features(self.0 | (1 << feature as u32))
    }

    /// This set with `feature` off.
    #[must_use]
    pub const fn without(self, feature: Feature) -> Features {
        Features(self.0 & !(1 << feature as u32))
    }

    /// Whether every feature of `other` is on.
    pub const fn contains(self, other: Features) -> bool {
        self.0 & other.0 == other.0
    }

    /// The features that are on in both sets.
    #[must_use]
    pub const fn intersection(self, other: Features) -> Features {
        Features(self.0 & other.0)
    }

    /// The features that are on, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Feature> + Clone {
        Feature::ALL.iter().copied().filter(move |&feature| self.has(feature))
    }

    /// This set less every feature that lacks a prerequisite, directly or not.
    #[must_use]
    pub(crate) fn coherent(self) -> Features {
        let add = |kept: Features, feature: Feature| {
            if kept.contains(feature.prerequisites()) { kept.with(feature) } else { kept }
        };
        self.iter().fold(Features::NONE, add)
    }

    /// Whether every feature that is on has its prerequisites.
    pub(crate) fn is_coherent(self) -> bool {
        self.coherent() == self
    }

    /// The list that parses back to this set with the fewest changes to a profile, such as `wasm3,-simd,-relaxed-simd`.
    pub(crate) fn shortest_list(self) -> String {
        let from = |(name, profile): (&str, Features)| {
            let changed = Feature::ALL.iter().filter(|&&feature| self.has(feature) != profile.has(feature));
            let item = |feature: &Feature| format!(",{}{feature}", if self.has(*feature) { "" } else { "-" });
            name.to_owned() + &changed.map(item).collect::<String>()
        };
        let lists = PROFILES.into_iter().chain([("all", Features::ALL)]).map(from);
        lists.min_by_key(|list| (list.matches(',').count(), list.len())).unwrap_or_default()
    }

    /// Whether no feature is on that `edition` lacks.
    pub(super) const fn is_within(self, edition: Features) -> bool {
        edition.contains(self.intersection(Features::ALL))
    }

    /// This set with every [`Relaxation`](super::editions::Relaxation) allowed. It never leaves the validator.
    pub(super) const fn relaxed(self) -> Features {
        Features(self.0 | RELAXED)
    }

    pub(super) const fn is_relaxed(self) -> bool {
        self.0 & RELAXED != 0
    }

    fn apply(self, item: &str) -> Result<Features, UnknownFeature> {
        let (enable, written) = item.strip_prefix('-').map_or((true, item), |rest| (false, rest));
        let name = written.to_ascii_lowercase().replace('_', "-");
        let group = PROFILES.iter().chain(&[("all", Features::ALL)]).find(|(profile, _)| *profile == name);
        let single = Feature::ALL.iter().find(|feature| feature.name() == name);
        match (group, single) {
            (Some(&(_, set)), _) => Ok(if enable { set } else { Features(self.0 & !set.0) }),
            (_, Some(&feature)) => Ok(if enable { self.with(feature) } else { self.without(feature) }),
            _ => Err(UnknownFeature(written.to_owned())),
        }
    }
}

impl Default for Features {
    fn default() -> Features {
        Features::BROWSER
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Features {
        features.into_iter().fold(Features::NONE, Features::with)
    }
}

impl FromStr for Features {
    type Err = UnknownFeature;

    fn from_str(list: &str) -> Result<Features, UnknownFeature> {
        list.split(',').map(str::trim).filter(|item| !item.is_empty()).try_fold(Features::BROWSER, Features::apply)
    }
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, profile) = PROFILES.into_iter().find(|&(_, profile)| self.contains(profile)).ok_or(fmt::Error)?;
        f.write_str(name)?;
        self.iter().filter(|&feature| !profile.has(feature)).try_for_each(|feature| write!(f, ",{feature}"))
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A name in a feature list that is neither a feature nor a profile.
#[derive(Clone, Debug)]
pub struct UnknownFeature(String);

impl fmt::Display for UnknownFeature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown feature {:?}; the names are all, mvp, wasm1, wasm2, wasm3", self.0)?;
        Feature::ALL.iter().try_for_each(|feature| write!(f, ", {feature}"))
    }
}

impl std::error::Error for UnknownFeature {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_from_left_to_right() {
        let parse = |list: &str| list.parse::<Features>().unwrap();
        assert_eq!(parse("wasm2,gc,-simd"), Features::WASM2.with(Feature::Gc).without(Feature::Simd));
        assert_eq!(parse("-threads"), Features::WASM3.with(Feature::LegacyExceptions));
        assert_eq!(parse(" WASM1 , Tail_Call,"), Features::WASM1.with(Feature::TailCall));
        assert_eq!(parse("-all"), Features::NONE);
        assert!(!parse("wasm3").has(Feature::Threads));
    }

    #[test]
    fn every_set_prints_as_a_list_that_parses_back() {
        for bits in (0..=Features::ALL.0).step_by(257).chain([Features::ALL.0]) {
            assert_eq!(Features(bits).to_string().parse::<Features>().unwrap(), Features(bits));
            assert_eq!(Features(bits).shortest_list().parse::<Features>().unwrap(), Features(bits));
        }
    }

    #[test]
    fn the_shortest_list_starts_from_the_nearest_profile() {
        for list in ["mvp", "wasm2", "all", "wasm1,simd", "wasm2,-simd", "wasm3,-simd,-relaxed-simd", "all,-gc"] {
            assert_eq!(list.parse::<Features>().unwrap().shortest_list(), list);
        }
    }

    #[test]
    fn a_feature_falls_with_what_it_builds_on() {
        assert!(PROFILES.iter().all(|(_, profile)| profile.is_coherent()) && Features::ALL.is_coherent());
        let lacking = Features::WASM3.without(Feature::BulkMemory);
        assert!(!lacking.is_coherent());
        let left = "wasm3,-bulk-memory,-reference-types,-exceptions,-function-references,-gc";
        assert_eq!(lacking.coherent(), left.parse().unwrap());
    }

    #[test]
    fn an_unknown_name_is_named() {
        assert!("wasm2,smid".parse::<Features>().unwrap_err().to_string().starts_with("unknown feature \"smid\""));
    }
}
