//! Running a group or a class: CI, shards, hand-ins and new problems.

mod authoring;
mod changes;
mod fetching;
mod hand_ins;
mod pull_requests;
mod repository;
mod runner;
mod shards;
mod workflow;

/// One field of every result, in the report's order.
fn column(run: &crate::support::Run, field: &str) -> Vec<String> {
    let results = run.json()["results"].as_array().unwrap().clone();
    results
        .iter()
        .map(|result| result[field].as_str().unwrap_or("null").to_owned())
        .collect()
}
