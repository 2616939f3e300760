//! Runs a script's commands on the in-house interpreter, and holds the outcomes to its assertions.

use std::collections::HashMap;
use std::rc::Rc;

use super::outcome::{Failure, Interpreted};
use crate::corpus::commands::{Action, Command, Expectation, Pattern};
use crate::corpus::spectest;
use crate::interpret::{Bounds, Extern, Instance, Reference, Stop, Store, Undecided, Value};
use crate::oracle::OUR_NAME;
use crate::wasm::types::Heap;
use crate::wasm::{Feature, Features, ValType, Validator};

type Values = Vec<(ValType, Value)>;

/// Why an action gave no values.
enum Halt {
    Stopped(Stop),
    /// The script asks for something that is not there, as this says.
    Mistake(String),
    /// It rests on something that was not run.
    Skipped(String),
}

/// An instance, or why there is none.
type Made = Result<Rc<Instance>, String>;

struct Runner<'a> {
    store: Store,
    validator: Validator,
    /// In both of these, the latest is also under `None`.
    definitions: HashMap<Option<&'a str>, &'a [u8]>,
    instances: HashMap<Option<&'a str>, Made>,
    registered: HashMap<&'a str, Made>,
    /// Why an instance may be missing through no mistake of the script.
    lost: Option<String>,
}

/// Also returns the assertions that do not hold.
pub(super) fn run(commands: &[Command], features: Features) -> (Interpreted, Vec<Failure>) {
    let (mut counts, mut failures) = (Interpreted::default(), Vec::new());
    let Some(last) = commands.iter().rposition(|command| command.expectation.is_some()) else {
        return (counts, failures);
    };
    let mut runner = Runner::new(features);
    for Command { line, action, expectation } in &commands[..=last] {
        let outcome = runner.perform(action);
        let Some(expectation) = expectation else { continue };
        let (actual, what) = match &outcome {
            _ if runner.holds(expectation, &outcome) => {
                counts.ran += 1;
                continue;
            }
            Err(Halt::Skipped(reason)) => {
                counts.skip(reason, 1);
                continue;
            }
            Err(Halt::Stopped(Stop::Undecided(reason))) => {
                counts.skip(&reason.to_string(), 1);
                continue;
            }
            Ok(values) => {
                ("result", format!("it gives {}", listed(values.iter().map(|(ty, value)| value.to_text(*ty)))))
            }
            Err(Halt::Stopped(Stop::Unlinkable)) => ("link error", "an import does not link".to_owned()),
            Err(Halt::Stopped(stop)) => {
                (if *stop == Stop::Exception { "exception" } else { "trap" }, format!("it ends in {stop}"))
            }
            Err(Halt::Mistake(mistake)) => ("no call", mistake.clone()),
        };
        let (expected, message) = match expectation {
            Expectation::Values(values) => {
                ("result", format!("{what}, and not {}", listed(values.iter().map(|it| describe(it)))))
            }
            Expectation::Trap => ("trap", what),
            Expectation::Exception => ("exception", what),
            Expectation::Exhaustion => ("exhaustion", what),
            Expectation::Unlinkable => ("link error", what),
        };
        counts.ran += 1;
        failures.push(Failure { line: *line, oracle: OUR_NAME.to_owned(), expected, actual, message });
    }
    (counts, failures)
}

fn listed(texts: impl Iterator<Item = String>) -> String {
    format!("[{}]", texts.collect::<Vec<_>>().join(", "))
}

fn describe(patterns: &[Pattern]) -> String {
    let one = |pattern: &Pattern| match *pattern {
        Pattern::Bits { ty, bits, .. } => Value::from(bits).to_text(ty),
        Pattern::Reference(reference) => Value::from(reference).to_text(Heap::ANY.nullable()),
        Pattern::NonNull(heap) => heap.non_null().to_string(),
    };
    patterns.iter().map(one).collect::<Vec<_>>().join(" or ")
}

impl<'a> Runner<'a> {
    fn new(features: Features) -> Runner<'a> {
        let mut store = Store::new(Bounds::SCRIPT);
        let registered = HashMap::from([("spectest", Ok(spectest::instantiate(&mut store)))]);
        store.checks_segments_first = !features.has(Feature::BulkMemory);
        let validator = Validator::new(features.intersection(Features::ALL));
        Runner { store, validator, definitions: HashMap::new(), instances: HashMap::new(), registered, lost: None }
    }

    fn perform(&mut self, action: &'a Action) -> Result<Values, Halt> {
        match action {
            Action::Define { name, module } => self.definitions.extend([(None, &**module), (name.as_deref(), module)]),
            Action::Instantiate { name, definition } => {
                let module = self.definitions.get(&definition.as_deref()).copied().unwrap_or_default();
                let made = self.instantiate(module).map_err(|halt| match halt {
                    Halt::Stopped(Stop::Undecided(reason)) => reason.to_string(),
                    Halt::Stopped(stop) => format!("instantiating its module ends in {stop}"),
                    Halt::Mistake(reason) | Halt::Skipped(reason) => reason,
                });
                self.instances.extend([(None, made.clone()), (name.as_deref(), made)]);
            }
            Action::Try(module) => _ = self.instantiate(module)?,
            Action::Register { name, instance } => {
                self.registered.extend(self.instances.get(&instance.as_deref()).map(|made| (&**name, made.clone())));
            }
            Action::Invoke { instance, export, arguments } => {
                return self.invoke(self.export(instance, export)?, arguments);
            }
            Action::Get { instance, export } => {
                let global = self.store.global(self.export(instance, export)?);
                return Ok(vec![global.ok_or_else(|| Halt::Mistake(format!("{export:?} is no global")))?]);
            }
            Action::Unsupported => {
                return Err(self.lose_track("it needs threads or a draft, or follows a damaged directive"));
            }
        }
        Ok(Vec::new())
    }

    /// Something was not run that may have changed any instance.
    fn lose_track(&mut self, reason: &str) -> Halt {
        let registered = self.registered.iter_mut().filter(|(name, _)| **name != "spectest").map(|(_, made)| made);
        self.instances.values_mut().chain(registered).for_each(|made| *made = Err(reason.to_owned()));
        self.lost = Some(reason.to_owned());
        Halt::Skipped(reason.to_owned())
    }

    fn instantiate(&mut self, module: &[u8]) -> Result<Rc<Instance>, Halt> {
        let Ok(ty) = self.validator.validate(module) else {
            return Err(self.lose_track("its module needs a draft, or is not valid"));
        };
        let missing = ty.imports().find_map(|import| self.registered.get(import.module)?.clone().err());
        if let Some(reason) = missing {
            return Err(self.lose_track(&reason));
        }
        let imports = |module: &str, name: &str| self.registered.get(module)?.as_ref().ok()?.export(name);
        self.store.instantiate(module, &imports).map_err(Halt::Stopped)
    }

    fn export(&self, instance: &Option<String>, name: &str) -> Result<Extern, Halt> {
        let made = self.instances.get(&instance.as_deref()).ok_or_else(|| {
            self.lost.clone().map_or_else(|| Halt::Mistake("there is no such instance".to_owned()), Halt::Skipped)
        })?;
        let instance = made.clone().map_err(Halt::Skipped)?;
        instance.export(name).ok_or_else(|| Halt::Mistake(format!("there is no export {name:?}")))
    }

    fn invoke(&mut self, function: Extern, arguments: &Values) -> Result<Values, Halt> {
        let fits = |(&(ty, value), &param): (&(ValType, Value), &ValType)| {
            ty == param || (ty.is_reference() && param.is_reference() && self.store.has_type(value.reference(), param))
        };
        let results = match self.store.signature(function) {
            Some((params, results)) if params.len() == arguments.len() && arguments.iter().zip(params).all(fits) => {
                results.to_vec()
            }
            _ => return Err(Halt::Mistake("the export is no function that takes these arguments".to_owned())),
        };
        match self.store.invoke(function, &Vec::from_iter(arguments.iter().map(|&(_, value)| value))) {
            Ok(values) => Ok(results.into_iter().zip(values).collect()),
            Err(Stop::Undecided(reason)) if reason != Undecided::Stack => Err(self.lose_track(&reason.to_string())),
            Err(stop) => Err(Halt::Stopped(stop)),
        }
    }

    fn holds(&self, expectation: &Expectation, outcome: &Result<Values, Halt>) -> bool {
        let fits = |(patterns, &(ty, value)): (&Vec<Pattern>, &(ValType, Value))| {
            patterns.iter().any(|pattern| match *pattern {
                Pattern::Bits { ty: wanted, bits, mask } => ty == wanted && value.bits & mask == bits,
                Pattern::Reference(reference) => ty.is_reference() && value.reference() == reference,
                Pattern::NonNull(heap) => {
                    ty.is_reference()
                        && value.reference() != Reference::Null
                        && self.store.has_type(value.reference(), heap.non_null())
                }
            })
        };
        match (expectation, outcome) {
            (Expectation::Values(wanted), Ok(values)) => {
                wanted.len() == values.len() && wanted.iter().zip(values).all(fits)
            }
            (_, Err(Halt::Stopped(stop))) => matches!(
                (expectation, stop),
                (Expectation::Trap, Stop::Trap(_))
                    | (Expectation::Exception, Stop::Exception)
                    | (Expectation::Exhaustion, Stop::Undecided(Undecided::Stack))
                    | (Expectation::Unlinkable, Stop::Unlinkable)
            ),
            _ => false,
        }
    }
}
