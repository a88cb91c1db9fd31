//! An answer in SARIF 2.1.0, the format that code scanning tools exchange.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::findings::{finding, message, on_disk};
use crate::economy::{Accepted, Answer, Exploit};
use crate::{Diagnostic, Place};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

const MOST_RELATED_STEPS: usize = 100;

/// One run, with a result for each exploit (an error), each accepted one (suppressed) and each doubt (a warning).
/// Notes are the run's notifications.
#[must_use]
pub fn sarif(answer: &Answer) -> String {
    let doubts = answer.reading.doubts.iter().map(|doubt| result("warning", doubt));
    let results: Vec<Value> =
        answer.exploits.iter().map(exploit).chain(answer.accepted.iter().map(accepted)).chain(doubts).collect();
    let codes: BTreeSet<&str> = results.iter().filter_map(|result| result["ruleId"].as_str()).collect();
    let rules: Vec<Value> = codes.into_iter().map(rule).collect();
    let notification = |note: &Diagnostic| json!({"level": "note", "descriptor": {"id": note.code}, "message": text(&note.to_string())});
    let notes: Vec<Value> = answer.reading.notes.iter().map(notification).collect();
    let run = json!({
        "tool": {"driver": {"name": "outwit", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
        "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notes}],
        "results": results,
    });
    json!({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}).to_string()
}

fn rule(code: &str) -> Value {
    let description = match code {
        "profit" => "A loop of trades gains money",
        "duplication" => "A loop of trades gains goods",
        _ => "Something that could hide an exploit was not understood",
    };
    json!({"id": code, "shortDescription": {"text": description}})
}

fn exploit(exploit: &Exploit) -> Value {
    let related =
        exploit.steps.iter().take(MOST_RELATED_STEPS).enumerate().map(
            |(id, step)| json!({"id": id, "physicalLocation": location(&step.written), "message": text(&step.key)}),
        );
    let mut result = result("error", &finding(exploit));
    result["relatedLocations"] = related.collect();
    // A key outlasts a moved line, so a tool can tell an old exploit from a new one.
    result["partialFingerprints"] = json!({"culprit/v1": exploit.culprit});
    result
}

fn accepted(accepted: &Accepted) -> Value {
    let mut result = exploit(&accepted.exploit);
    result["suppressions"] = json!([{"kind": "external", "justification": accepted.reason}]);
    result
}

fn result(level: &str, diagnostic: &Diagnostic) -> Value {
    let locations: Value = diagnostic.place.iter().map(|place| json!({"physicalLocation": location(place)})).collect();
    json!({"ruleId": diagnostic.code, "level": level, "message": text(&message(diagnostic)), "locations": locations})
}

/// In a message, brackets would make a link.
fn text(plain: &str) -> Value {
    json!({"text": plain.replace('[', "\\[").replace(']', "\\]")})
}

fn location(place: &Place) -> Value {
    let (file, line) = on_disk(place);
    let scheme = if file.starts_with('/') { "file://" } else { "" };
    let mut location =
        json!({"artifactLocation": {"uri": format!("{scheme}{}", utf8_percent_encode(file, NOT_IN_A_PATH))}});
    if let Some(line) = line.filter(|&line| line > 0) {
        location["region"] = json!({"startLine": line});
    }
    location
}
