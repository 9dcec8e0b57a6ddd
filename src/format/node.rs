//! The tree of a scenario. Every scalar is kept as text, so `14`, `"14"` and `--set dc=14` are one.

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Origin, Result};
use crate::text::{fold, pattern};

/// Keyed by folded name.
pub type Table = IndexMap<String, Node>;

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
    /// Where its name stands.
    pub key: Origin,
}

impl Node {
    pub fn new(value: Value, origin: &Origin) -> Self {
        Self { value, origin: origin.clone(), key: origin.clone() }
    }

    pub fn text_at(text: impl Into<String>, origin: &Origin) -> Self {
        Self::new(Value::Text(text.into()), origin)
    }

    /// Reads a whole TOML document.
    pub fn parse(file: &Origin) -> Result<Self> {
        // A minus sign or a no-break space from a word processor, where TOML wants its own.
        let text = file.text().replace(['\u{a0}', '\u{202f}'], " ");
        let text = pattern!(r"(= *)[−–](\d)").replace_all(&text, "$1-$2");
        let file = Origin::new(&file.source.name, text, &file.source.folder);
        let table = DeTable::parse(file.text()).map_err(|fault| syntax(&file, &fault))?;
        Ok(Self::new(Value::Table(convert_table(table.get_ref(), &file)?), &file.part(0..0)))
    }

    /// Reads the value of a flag: TOML if it looks like a list, table or string, else bare text.
    pub fn parse_value(flag: &Origin) -> Result<Self> {
        if flag.text().starts_with(CURLY_QUOTES) {
            return Err(curly(flag, 0));
        }
        if !flag.text().starts_with(['[', '{', '"']) {
            return Ok(Self::text_at(flag.text(), flag));
        }
        convert(&DeValue::parse(flag.text()).map_err(|fault| syntax(flag, &fault))?, flag)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(table) } else { None }
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        self.table()?.get(name)
    }

    /// The members of a list; anything else is a list of itself.
    pub fn members(&self) -> &[Node] {
        if let Value::List(members) = &self.value { members } else { std::slice::from_ref(self) }
    }

    pub fn members_mut(&mut self) -> &mut [Node] {
        match self {
            Self { value: Value::List(members), .. } => members,
            _ => std::slice::from_mut(self),
        }
    }
}

/// On one line, as `--set` would take it.
impl std::fmt::Display for Node {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let inner = |node: &Node| match node.text() {
            Some(text) if text.parse::<i64>().is_err() => toml::Value::from(text).to_string(),
            _ => node.to_string(),
        };
        match &self.value {
            Value::Text(text) => out.write_str(text),
            Value::List(members) => write!(out, "[{}]", members.iter().map(inner).collect::<Vec<_>>().join(", ")),
            Value::Table(table) => {
                let pairs: Vec<_> = table.iter().map(|(name, node)| format!("{name} = {}", inner(node))).collect();
                write!(out, "{{ {} }}", pairs.join(", "))
            }
        }
    }
}

fn convert(spanned: &Spanned<DeValue>, file: &Origin) -> Result<Node> {
    let origin = file.part(spanned.span());
    let value = match spanned.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Value::Text(number.as_str().to_owned()),
        DeValue::Float(number) => Value::Text(number.as_str().to_owned()),
        DeValue::Array(members) => {
            Value::List(members.iter().map(|member| convert(member, file)).collect::<Result<_>>()?)
        }
        DeValue::Table(table) => Value::Table(convert_table(table, file)?),
        _ => Value::Text(origin.text().to_owned()),
    };
    Ok(Node::new(value, &origin))
}

fn convert_table(source: &DeTable, file: &Origin) -> Result<Table> {
    let mut table = Table::new();
    for (name, value) in source {
        let key = file.part(name.span());
        let node = Node { key: key.clone(), ..convert(value, file)? };
        if table.insert(fold(name.get_ref()), node).is_some() {
            return Err(key.error(format!("`{}` is given twice, in two spellings", name.get_ref())));
        }
    }
    Ok(table)
}

const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

fn curly(text: &Origin, at: usize) -> Error {
    let quote = text.part(at..at + 3);
    quote
        .error(format!("{} is a curly quote, which TOML does not read", quote.text()))
        .help("use straight quotes: \"like this\"")
}

fn syntax(file: &Origin, fault: &toml::de::Error) -> Error {
    let span = fault.span().unwrap_or_default();
    let text = file.text();
    let start = text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    if let Some(at) = line.find(CURLY_QUOTES) {
        return curly(file, start + at);
    }
    let error = file.part(span).error(format!("this is not valid TOML: {}", fault.message()));
    if line.contains('\\') {
        return error.help(super::file::BACKSLASHES);
    }
    if pattern!(r#"= *[^"'\[{#]*[a-zA-Z%/]"#).is_match(line) {
        return error.help("dice, shares, times and words go in quotes: \"1d6\", \"50%\", \"8 hours\"");
    }
    if !line.contains(['=', '[']) {
        return error.help("a line that is only a note must start with #");
    }
    error
}
