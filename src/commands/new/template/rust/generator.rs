//! Prints one input. The same seed must always give the same one.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut below = |bound: u64| {
        state = state.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 33) % bound
    };
    // Small inputs make readable counterexamples; large ones find slow programs.
    let most = [3, 10, 100][below(3) as usize];
    let numbers: Vec<String> = (0..=below(most))
        .map(|_| (below(2001) as i64 - 1000).to_string())
        .collect();
    println!("{}\n{}", numbers.len(), numbers.join(" "));
}
