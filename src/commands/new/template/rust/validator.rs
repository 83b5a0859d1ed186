//! Exits with 0 if the input is valid, and else says why. Be strict: shrinking relies on it.

fn main() -> Result<(), &'static str> {
    let text = std::io::read_to_string(std::io::stdin()).map_err(|_| "the input is not text")?;
    let numbers: Vec<i64> = text
        .split_whitespace()
        .skip(1)
        .filter_map(|word| word.parse().ok())
        .collect();
    let words: Vec<String> = numbers.iter().map(i64::to_string).collect();
    if text != format!("{}\n{}\n", numbers.len(), words.join(" ")) {
        return Err("expected N on one line, and N integers with single spaces on the next");
    }
    if !(1..=100).contains(&numbers.len())
        || numbers
            .iter()
            .any(|number| !(-1000..=1000).contains(number))
    {
        return Err("N must be from 1 to 100, and each integer from -1000 to 1000");
    }
    Ok(())
}
