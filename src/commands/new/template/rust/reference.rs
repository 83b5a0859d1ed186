//! The right answer: reads one input and prints its output.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text
        .split_whitespace()
        .skip(1)
        .map(|word| word.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}
