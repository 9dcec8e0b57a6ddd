//! The cases in `tests/conformance` have exact answers from an independent solver.

use serde_json::Value;

use crate::desk::{Desk, files, half_width, mean};

const CAMPAIGNS: f64 = 400_000.0;

/// The half-width beyond which an interval must be padded.
fn widest(metric: &str, truth: f64) -> f64 {
    match metric {
        "recovery_days_p50" | "recovery_days_p90" => (0.2 * truth).max(30.0),
        "recovery_days" | "survivors" | "rating" | "episodes" | "sanity_damage" => 0.03 * truth.max(1.0),
        "recovered" => 0.02,
        _ => 0.0018,
    }
}

fn every_case(flags: &str, slack: impl Fn(&Value, f64) -> f64) {
    let (desk, cases) = (Desk::new(), files("tests/conformance", ".toml"));
    assert_eq!(cases.len(), 51);
    for case in cases {
        desk.write("case.toml", std::fs::read(&case).unwrap());
        let found = desk.json(&format!("run case.toml {flags}"));
        let wanted: Value = serde_json::from_slice(&std::fs::read(case.with_extension("json")).unwrap()).unwrap();
        for (metric, truth) in wanted["metrics"].as_object().unwrap() {
            let found = found["metrics"].get(metric).unwrap();
            let fits = truth.as_f64().map_or(found["mean"].is_null(), |truth| {
                (mean(found) - truth).abs() <= slack(found, truth.max(1.0))
                    && half_width(found) <= widest(metric, truth)
            });
            assert!(fits, "{}: {metric} is {found}, not {truth}", case.display());
        }
    }
}

#[test]
fn the_sampler_agrees_with_every_case() {
    every_case(&format!("-n {CAMPAIGNS}"), |found, scale| 2.6 * half_width(found) + 10.0 * scale / CAMPAIGNS);
}

#[test]
fn the_solver_agrees_with_every_case() {
    every_case("--exact", |_, scale| 1e-9 * scale);
}
