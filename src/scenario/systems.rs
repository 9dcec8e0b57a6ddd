//! One file under several systems: `mythos.fail = "1d6"` gives a key for one of them.

use super::draft::merge;
use super::keys;
use super::path::steps_of_rooms;
use crate::error::Result;
use crate::format::{Key, Node, Value};
use crate::rules::{SYSTEMS, Spec};
use crate::text::fold;

pub fn named(name: &str) -> Option<&'static Spec> {
    SYSTEMS.iter().copied().find(|spec| fold(spec.name) == fold(name))
}

pub fn of(root: &Node) -> Result<&'static Spec> {
    let names = SYSTEMS.iter().map(|spec| spec.name);
    let node = root.get("system").ok_or_else(|| {
        root.origin.error("a scenario needs a `system`, such as system = \"dcc\"").suggest("", names.clone())
    })?;
    named(&node.to_string())
        .ok_or_else(|| node.origin.error(format!("`{node}` is not a known system")).suggest(&node.to_string(), names))
}

fn common_keys() -> impl Iterator<Item = &'static Key> {
    let kinds = keys::KINDS.into_iter().flat_map(|kind| kind.keys.iter().copied());
    [keys::SCENARIO, keys::ENTRY, keys::ROOM, keys::STEP, keys::MEETING, keys::HORIZON]
        .into_iter()
        .chain(kinds)
        .flatten()
}

/// Whether a system has this key anywhere, at any depth.
fn knows(spec: &Spec, name: &str) -> bool {
    fn within(key: &Key, name: &str) -> bool {
        key.name == name || key.shape.keys().iter().any(|inner| within(inner, name))
    }
    spec.keys().chain(common_keys()).any(|key| within(key, name))
}

/// `belongs to mythos and ravenloft`, if any other system passes the test.
pub fn owners(spec: &Spec, owns: impl Fn(&Spec) -> bool) -> Option<String> {
    let others: Vec<_> =
        SYSTEMS.iter().filter(|other| other.name != spec.name && owns(other)).map(|other| other.name).collect();
    (!others.is_empty()).then(|| format!("belongs to {}, and this scenario is {}", others.join(" and "), spec.name))
}

/// Where a key that is out of place does belong.
pub fn home_of(spec: &Spec, name: &str) -> Option<String> {
    let has = |keys: &[Key]| keys.iter().any(|key| key.name == name);
    if has(spec.rulings) {
        Some("goes under [rulings]".to_owned())
    } else if has(keys::SCENARIO) && !has(keys::ROOM) {
        Some("goes at the top of the file, above the first table".to_owned())
    } else if spec.keys().chain(common_keys()).any(|key| key.name == name) {
        None
    } else {
        owners(spec, |other| other.keys().any(|key| key.name == name))
    }
}

/// Puts the keys that are given for this system in place, and takes out those for others.
pub fn choose(node: &mut Node, spec: &Spec) -> Result<()> {
    if let Value::List(members) = &mut node.value {
        return members.iter_mut().try_for_each(|member| choose(member, spec));
    }
    let Some(table) = node.table_mut() else { return Ok(()) };
    let overlays: Vec<_> = table.extract_if(.., |name, keys| keys.table().is_some() && named(name).is_some()).collect();
    for (system, keys) in overlays {
        let Some(system) = named(&system) else { continue };
        if system.name == spec.name {
            merge(node, keys)?;
        } else if let Some((name, stray)) = keys.table().into_iter().flatten().find(|(name, _)| !knows(system, name)) {
            return Err(stray
                .key
                .error(format!("`{name}` is not a key of {}", system.name))
                .suggest(name, system.keys().map(|key| key.name)));
        }
    }
    node.table_mut().into_iter().flatten().try_for_each(|(_, inner)| choose(inner, spec))
}

/// Takes out what only other systems have a use for, and returns its paths.
pub fn set_aside(root: &mut Node, spec: &'static Spec) -> Vec<String> {
    let mut gone = indexmap::IndexSet::new();
    let mut sift = |node: &mut Node, section: &str, allowed: &[&[Key]]| {
        let foreign = |name: &String| {
            !allowed.iter().copied().flatten().any(|key| key.name == name)
                && SYSTEMS.iter().any(|other| other.name != spec.name && other.keys().any(|key| key.name == name))
        };
        gone.extend(
            node.table_mut()
                .into_iter()
                .flat_map(|table| table.extract_if(.., |name, _| foreign(name)))
                .map(|(name, _)| format!("{section}.{name}")),
        );
    };
    let Some(table) = root.table_mut() else { return Vec::new() };
    let untreated = spec.methods.is_empty() && table.shift_remove("recovery").is_some();
    table.shift_remove("expect");
    for (section, node) in table {
        let allowed = match section.as_str() {
            "party" => [spec.character, &[keys::ENTRY]].concat(),
            "rulings" => vec![spec.rulings],
            "tables" => spec.tables.to_vec(),
            "recovery" => vec![spec.care, keys::METHOD, keys::HORIZON],
            _ => continue,
        };
        node.members_mut().iter_mut().for_each(|member| sift(member, section, &allowed));
    }
    let steps = match root.get("room") {
        Some(_) => steps_of_rooms(root),
        None => {
            root.table_mut().and_then(|table| table.get_mut("step")).into_iter().flat_map(Node::members_mut).collect()
        }
    };
    for step in steps {
        let kind = step.get("kind").map(|kind| fold(&kind.to_string()));
        if let Some((_, allowed)) = keys::kinds(spec).find(|(known, _)| Some(fold(known.name)) == kind) {
            sift(step, "step", &allowed);
        }
    }
    gone.into_iter().chain(untreated.then(|| "recovery".to_owned())).collect()
}
