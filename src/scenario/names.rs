//! Picking one room, step or party entry by what a user calls it.

use indexmap::IndexMap;

use crate::error::Error;
use crate::format::Node;
use crate::text::fold;

/// Its id and its name.
pub type Names<'a> = [Option<&'a str>; 2];

pub fn of(node: &Node) -> Names<'_> {
    ["id", "name"].map(|key| node.get(key).and_then(Node::text))
}

fn called(members: &[Names], which: usize, name: &str) -> Vec<usize> {
    let name = fold(name);
    (0..members.len()).filter(|&index| members[index][which].is_some_and(|known| fold(known) == name)).collect()
}

/// The member with this id, number or name. One that two members share names neither.
pub fn find(members: &[Names], name: &str) -> Option<usize> {
    let by = |which| if let [only] = called(members, which, name)[..] { Some(only) } else { None };
    by(0).or_else(|| numbered(members, name)).or_else(|| by(1))
}

fn numbered(members: &[Names], name: &str) -> Option<usize> {
    name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < members.len())
}

/// For each of members that have no ids, whether `find` finds it by its name. That takes one pass,
/// where asking `find` of each would take one for each.
pub fn unshared(members: &[Names]) -> Vec<bool> {
    let mut uses = IndexMap::<String, usize>::new();
    members.iter().filter_map(|names| names[1]).for_each(|name| *uses.entry(fold(name)).or_default() += 1);
    let finds = |index, name| numbered(members, name).map_or_else(|| uses[&fold(name)] == 1, |found| found == index);
    members.iter().enumerate().map(|(index, names)| names[1].is_some_and(|name| finds(index, name))).collect()
}

/// Why `find` found none. `what` is what one of them is called, such as `room`.
pub fn not_found(members: &[Names], what: &str, name: &str) -> Error {
    let numbers: Vec<_> = called(members, 1, name).iter().map(|index| (index + 1).to_string()).collect();
    if numbers.len() > 1 {
        return Error::new(format!("more than one {what} is called `{name}`"))
            .help(format!("give its number, which is {}", numbers.join(" or ")));
    }
    let names = members.iter().filter_map(|names| names[0].or(names[1])).map(str::to_owned);
    let numbers = (!members.is_empty()).then(|| format!("a number from 1 to {}", members.len()));
    Error::new(format!("there is no {what} `{name}`")).suggest(name, names.chain(numbers))
}

/// The member that the first of `parts` name, and how many that took. A name can have full stops in
/// it, so the longest that fits wins.
pub fn find_first(members: &[Names], parts: &[&str]) -> Option<(usize, usize)> {
    (1..=parts.len()).rev().find_map(|length| Some((find(members, &parts[..length].join("."))?, length)))
}
