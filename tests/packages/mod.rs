//! Kattis and Polygon packages, interactive problems and points.

mod default_validator;
mod interactive;
mod polygon;
mod programs;
mod scoring;
mod specification;

use crate::support::{SUM, Site};

/// Package `add`, with a stated time limit, one sample and one accepted solution.
fn package(config: &str) -> Site {
    let site = Site::new();
    put(
        &site,
        &[
            ("problem.yaml", config),
            (".timelimit", "2\n"),
            ("submissions/accepted/sum/run", SUM),
        ],
    );
    case(&site, "sample/1", "1 2\n", "3\n");
    site
}

fn put(site: &Site, files: &[(&str, &str)]) {
    files
        .iter()
        .for_each(|(name, content)| _ = site.write(&format!("problems/add/{name}"), content));
}

fn case(site: &Site, name: &str, input: &str, answer: &str) {
    put(
        site,
        &[
            (&format!("data/{name}.in"), input),
            (&format!("data/{name}.ans"), answer),
        ],
    );
}

/// Grades a shell script against `add`.
fn result(site: &Site, body: &str) -> serde_json::Value {
    site.write("mine.sh", format!("#!/bin/sh\n{body}\n"));
    site.grade(&["mine.sh", "-p", "add"]).result("mine.sh")
}

const MODERN: &str = "problem_format_version: 2025-09\n";
