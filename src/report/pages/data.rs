//! The JSON that several commands have in common.

use serde_json::{Value, json};

use crate::analysis::{Outcome, Played, Target};
use crate::metric::Scope;
use crate::scenario::Outline;

/// The keys that every JSON result starts with, then those of `more`.
pub fn document(outline: &Outline, sample: Option<Played>, more: Value) -> Value {
    let mut document = json!({
        "system": outline.spec.name,
        "method": if sample.is_some() { "simulated" } else { "exact" },
        "campaigns": sample.map(|sample| sample.campaigns),
        "seed": sample.map(|sample| sample.seed),
        "title": outline.title,
    });
    if let (Some(document), Value::Object(more)) = (document.as_object_mut(), more) {
        document.extend(more);
    }
    document
}

pub fn metrics_json(outcome: &Outcome, scope: Scope) -> Value {
    outcome.estimates(scope).into_iter().map(|(metric, estimate)| (metric.name, json!(estimate))).collect()
}

pub fn target_json(target: &Target) -> Value {
    json!({ "metric": target.subject.name, "relation": target.sign(), "value": target.value, "within": target.slack() })
}

/// A value that a user wrote, as a JSON number or flag where it is one.
pub fn typed(text: &str) -> Value {
    serde_json::from_str(text)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or_else(|| text.into())
}
