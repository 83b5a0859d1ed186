//! Parses a chain of comparisons, such as `0 <= a[i], k < n * 2`.

use super::patterns::regex;
use crate::bounds::condition::{BoundRule, Relation};
use crate::bounds::kind::{Parameter, ValueKind};
use crate::bounds::place::{Place, Step};
use crate::bounds::term::{Operator, Quantity, Term};
use crate::text::names;

/// The operators of each level of precedence, from the one that binds least. People write `x` for "times".
const OPERATORS: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("x", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];

/// A term, and the letters that stand for its indices.
struct Operand<'t> {
    term: Term,
    letters: Vec<Vec<&'t str>>,
}

struct FormulaParser<'t> {
    parameters: &'t [Parameter],
    /// The tokens that are left, with the next one last.
    tokens: Vec<&'t str>,
    /// The index letters of each place in the operand that is being read.
    letters: Vec<Vec<&'t str>>,
}

/// Returns a rule for each two operands that a chain compares.
pub fn chain(text: &str, parameters: &[Parameter]) -> Option<Vec<BoundRule>> {
    let mut parser = FormulaParser::new(text, parameters);
    let mut rules = Vec::new();
    let mut symbols = Vec::new();
    let mut left_group = parser.group()?;

    while let Some(symbol) = parser.tokens.pop() {
        let right_group = parser.group()?;
        for left in &left_group {
            for right in &right_group {
                rules.extend(compare(left, symbol, right)?);
            }
        }
        symbols.push(symbol);
        left_group = right_group;
    }
    // `a != b != c` does not say whether `a` and `c` differ.
    let is_clear = symbols.len() == 1 || (symbols.len() > 1 && !symbols.contains(&"!="));
    is_clear.then_some(rules)
}

/// Returns the term that all of a text is.
pub fn term(text: &str, parameters: &[Parameter]) -> Option<Term> {
    let mut parser = FormulaParser::new(text, parameters);
    let term = parser.operation(0)?;
    parser.tokens.is_empty().then_some(term)
}

/// Returns the place that all of a text is. An index into a string counts as the whole string.
pub fn place(text: &str, parameters: &[Parameter]) -> Option<Place> {
    let mut parser = FormulaParser::new(text, parameters);
    let place = parser.place()?;
    if *place.kind(parameters) == ValueKind::Text && parser.skip("[") {
        parser
            .tokens
            .pop()
            .filter(|index| index.starts_with(char::is_alphabetic))?;
        parser.expect("]")?;
    }
    parser.tokens.is_empty().then_some(place)
}

/// Returns the rule for two operands, or none if it says nothing. It fails for two lists with other
/// index letters, which would compare every item with every other.
fn compare(left: &Operand, symbol: &str, right: &Operand) -> Option<Vec<BoundRule>> {
    let letters = [&left.letters[..], &right.letters].concat();
    let longest = letters.iter().max_by_key(|own| own.len());
    if longest.is_some_and(|longest| !letters.iter().all(|own| longest.starts_with(own))) {
        return None;
    }

    let (lower, relation, upper) = match symbol {
        "<" => (left, Relation::Below, right),
        "<=" => (left, Relation::AtMost, right),
        ">" => (right, Relation::Below, left),
        ">=" => (right, Relation::AtMost, left),
        "=" | "==" => (left, Relation::Equal, right),
        "!=" => (left, Relation::Unequal, right),
        _ => return None,
    };
    if relation != Relation::Equal || lower.term != upper.term {
        return Some(vec![BoundRule::formula(
            lower.term.clone(),
            relation,
            upper.term.clone(),
        )]);
    }
    // This was `n == grid[i].length`, which gives all rows one length.
    Some(match &lower.term {
        Term::Of(Quantity::Length(rows)) if rows.depth() > 0 => {
            vec![BoundRule::SameLength(rows.clone())]
        }
        _ => Vec::new(),
    })
}

impl<'t> FormulaParser<'t> {
    fn new(text: &'t str, parameters: &'t [Parameter]) -> Self {
        let token = regex!(r#"\w+|"[^"]"|\.(?:length|size)(?:\(\))?|[<>!=]=|\S"#);
        let mut tokens: Vec<&str> = token.find_iter(text).map(|found| found.as_str()).collect();
        tokens.reverse();
        Self {
            parameters,
            tokens,
            letters: Vec::new(),
        }
    }

    fn skip(&mut self, wanted: &str) -> bool {
        self.tokens.pop_if(|token| *token == wanted).is_some()
    }

    fn expect(&mut self, wanted: &str) -> Option<()> {
        self.skip(wanted).then_some(())
    }

    /// Reads operands with commas between them. A number among them would be the end of one chain and
    /// the start of another.
    fn group(&mut self) -> Option<Vec<Operand<'t>>> {
        let mut operands = Vec::new();
        while operands.is_empty() || self.skip(",") {
            operands.push(Operand {
                term: self.operation(0)?,
                letters: std::mem::take(&mut self.letters),
            });
        }
        let has_number = operands
            .iter()
            .any(|operand| matches!(operand.term, Term::Number(_)));
        (operands.len() == 1 || !has_number).then_some(operands)
    }

    fn operation(&mut self, level: usize) -> Option<Term> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.power();
        };
        let mut term = self.operation(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.skip(symbol)) {
            term = Term::apply(operator, term, self.operation(level + 1)?);
        }
        Some(term)
    }

    fn power(&mut self) -> Option<Term> {
        if self.skip("-") {
            return Some(Term::apply(
                Operator::Subtract,
                Term::Number(0),
                self.power()?,
            ));
        }
        let base = self.atom()?;
        if self.skip("^") {
            return Some(Term::apply(Operator::Power, base, self.power()?));
        }
        Some(base)
    }

    fn atom(&mut self) -> Option<Term> {
        if self.skip("(") {
            let term = self.operation(0)?;
            return self.expect(")").map(|()| term);
        }
        match self.tokens[..] {
            [.., "(", function] => {
                self.tokens.truncate(self.tokens.len() - 2);
                let term = self.call(function)?;
                self.expect(")").map(|()| term)
            }
            [.., digits] if digits.starts_with(|c: char| c.is_ascii_digit()) => {
                self.tokens.pop();
                digits.parse().ok().map(Term::Number)
            }
            _ => self.quantity().map(Term::Of),
        }
    }

    fn call(&mut self, function: &str) -> Option<Term> {
        match function {
            "min" | "max" => {
                let operator = if function == "min" {
                    Operator::Min
                } else {
                    Operator::Max
                };
                let left = self.operation(0)?;
                self.expect(",")?;
                Some(Term::apply(operator, left, self.operation(0)?))
            }
            "sum" => self.quantity().map(Term::Sum),
            "count" => {
                let place = self.place()?.innermost(self.parameters);
                self.expect(",")?;
                let letter = self.tokens.pop()?.strip_prefix('"')?.chars().next()?;
                (*place.kind(self.parameters) == ValueKind::Text)
                    .then_some(Term::Count(place, letter))
            }
            _ => None,
        }
    }

    fn quantity(&mut self) -> Option<Quantity> {
        let mut place = self.place()?;
        if self
            .tokens
            .pop_if(|token| token.len() > 1 && token.starts_with('.'))
            .is_none()
        {
            let numbers = place.innermost(self.parameters);
            return (*numbers.kind(self.parameters) == ValueKind::Integer)
                .then_some(Quantity::Value(numbers));
        }

        // `grid[0].length` stands for the length of every row.
        if place.steps == [Step::At(0)] && place.kind(self.parameters).is_list() {
            place.steps = vec![Step::Each];
        }
        place
            .kind(self.parameters)
            .has_length()
            .then_some(Quantity::Length(place))
    }

    fn place(&mut self) -> Option<Place> {
        let name = self.tokens.pop()?;
        let mut place = Place::of_argument(parameter_named(name, self.parameters)?);
        let mut letters = Vec::new();
        while place.kind(self.parameters).is_list() && self.skip("[") {
            let index = self.tokens.pop()?;
            self.expect("]")?;
            if let Ok(position) = index.parse() {
                place.steps.push(Step::At(position));
            } else if letters.contains(&index) {
                // `grid[i][i]` is only the diagonal.
                return None;
            } else {
                place.steps.push(Step::Each);
                letters.push(index);
            }
        }
        self.letters.push(letters);
        Some(place)
    }
}

/// Returns the index of a parameter. A table and its text often differ in the case of a name.
pub fn parameter_named(name: &str, parameters: &[Parameter]) -> Option<usize> {
    let all = parameters.iter().map(|parameter| parameter.name.as_str());
    names::position_in_any_case(name, all)
}
