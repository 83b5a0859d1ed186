//! `cargo bench [-- NAME…]`: banrye beside other ways of doing the same work, as ratios.

mod class;
mod functions;
mod overhead;
mod peers;
mod race;
mod scale;
mod solutions;
mod waits;

fn main() {
    let parts: [(&str, fn()); 20] = [
        ("tests", overhead::many_tests),
        ("sandboxes", overhead::sandboxes),
        ("graders", overhead::graders),
        ("start", overhead::one_test),
        ("stress", overhead::stress),
        ("java", class::java),
        ("class", class::cold_and_again),
        ("run", class::one_member),
        ("cold", waits::cold_problem),
        ("shrink", waits::shrinking),
        ("keeper", waits::idle_keeper),
        ("go", waits::second_go_build),
        ("workers", scale::workers),
        ("output", scale::large_output),
        ("submissions", scale::many_submissions),
        ("placing", scale::placing),
        ("function", functions::first_verdict),
        ("saved", functions::many_saved_folders),
        ("feedback", scale::feedback),
        ("similar", scale::similar_programs),
    ];
    let asked: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("{name}");
            part();
        }
    }
}
