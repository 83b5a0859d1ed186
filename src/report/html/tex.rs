//! Makes the TeX in a statement readable, using Unicode's symbols and no library.

use html_escape::encode_text;
use regex_lite::Regex;

/// Each command, followed at once by its symbol. A command that is not here is shown by its name,
/// which suits `\log` and `\max`.
const SYMBOLS: &str = "le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ ne≠ neq≠ lt< gt> times× cdot· div÷ \
    pm± approx≈ equiv≡ sim∼ dots… ldots… cdots⋯ vdots⋮ infty∞ sum∑ prod∏ sqrt√ in∈ notin∉ subset⊂ \
    subseteq⊆ cup∪ cap∩ emptyset∅ to→ rightarrow→ leftarrow← Rightarrow⇒ land∧ lor∨ oplus⊕ \
    lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ mid∣ vert| circ∘ ellℓ alphaα betaβ gammaγ deltaδ DeltaΔ \
    epsilonε varepsilonε thetaθ lambdaλ muμ piπ sigmaσ phiφ omegaω quad\u{2003} item•";

/// The commands that only change the style, the size or the spacing of what follows.
const STYLE_COMMANDS: &str = "text textrm textbf textit texttt emph t bf it tt mathrm mathbf \
    mathit mathtt mathbb mathcal operatorname left right big Big displaystyle limits noindent !";

const THIN_SPACE: &str = "\u{2009}";

/// Anything that is nested more deeply is shown as it is written.
const MAX_DEPTH: usize = 20;

/// The patterns that turn a LaTeX document into Markdown, with their replacements, in order.
const DOCUMENT_RULES: [(&str, &str); 7] = [
    (r"(?m)(^|[^\\])%.*$", "$1"),
    (r"(?m)^[ \t]+", ""),
    (
        r"\\(?:problemname|(?:sub)*section\*?)\{([^{}]*)\}",
        "\n## $1\n",
    ),
    (r"\\(Input|Output)File\b", "\n## $1\n"),
    (r"\\(?:begin|end)\{[^{}]*\}", "\n"),
    (r"\\item\s*", "\n- "),
    (r"``|''", "\""),
];

/// Returns a formula as HTML.
pub fn formula(tex: &str) -> String {
    let mut parser = FormulaParser { rest: tex };
    let mut html = String::new();
    while !parser.rest.is_empty() {
        html += &parser.atom(0);
    }
    html
}

/// Each method takes something off the start of `rest`, and returns it as HTML.
struct FormulaParser<'a> {
    rest: &'a str,
}

impl<'a> FormulaParser<'a> {
    /// Takes one character, command or group.
    fn atom(&mut self, depth: usize) -> String {
        let first = self.take(1);
        match first {
            _ if depth > MAX_DEPTH => encode_text(first).into_owned(),
            "{" => self.group(depth),
            "^" => format!("<sup>{}</sup>", self.argument(depth)),
            "_" => format!("<sub>{}</sub>", self.argument(depth)),
            "~" => " ".to_owned(),
            "\\" => self.command(depth),
            _ => encode_text(first).into_owned(),
        }
    }

    fn argument(&mut self, depth: usize) -> String {
        self.rest = self.rest.trim_start();
        self.atom(depth + 1)
    }

    /// Takes what follows an opening brace, up to and with the closing one.
    fn group(&mut self, depth: usize) -> String {
        let mut html = String::new();
        while !self.rest.is_empty() && !self.rest.starts_with('}') {
            html += &self.atom(depth + 1);
        }
        self.rest = self.rest.strip_prefix('}').unwrap_or(self.rest);
        html
    }

    /// Takes what follows a backslash. A command's name is letters, or else one other character.
    fn command(&mut self, depth: usize) -> String {
        let letters = self
            .rest
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        match self.take(letters.max(1)) {
            "frac" | "dfrac" | "tfrac" => {
                let numerator = in_brackets_if_needed(self.argument(depth));
                let denominator = in_brackets_if_needed(self.argument(depth));
                format!("{numerator}/{denominator}")
            }
            "sqrt" => format!("√({})", self.argument(depth)),
            "bmod" | "pmod" => " mod ".to_owned(),
            "," | ";" | ":" | "\\" => THIN_SPACE.to_owned(),
            name if STYLE_COMMANDS.split(' ').any(|style| style == name) => String::new(),
            name => encode_text(symbol(name).unwrap_or(name)).into_owned(),
        }
    }

    /// Takes so many bytes, rounded up to a whole character, or all that are left. They are not
    /// escaped.
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        self.rest = rest;
        taken
    }
}

fn in_brackets_if_needed(html: String) -> String {
    if html.chars().all(char::is_alphanumeric) {
        html
    } else {
        format!("({html})")
    }
}

fn symbol(command: &str) -> Option<&'static str> {
    if command.is_empty() {
        return None;
    }
    SYMBOLS
        .split(' ')
        .filter_map(|entry| entry.strip_prefix(command))
        .find(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Turns a statement that is all LaTeX into Markdown, with its formulas still in it.
pub fn to_markdown(document: &str) -> String {
    let mut text = document.to_owned();
    for (pattern, replacement) in DOCUMENT_RULES {
        let regex = Regex::new(pattern).expect("valid");
        text = regex.replace_all(&text, replacement).into_owned();
    }

    // Between the dollar signs, prose and formulas take turns.
    let styled_text = Regex::new(r"\\(?:text[a-z]{2}|emph|t)\{([^{}]*)\}").expect("valid");
    let mut pieces = Vec::new();
    for (index, piece) in text.replace("$$", "$").split('$').enumerate() {
        let is_formula = index % 2 == 1;
        if is_formula {
            pieces.push(piece.trim().to_owned());
        } else {
            let prose = piece.replace('~', " ");
            pieces.push(styled_text.replace_all(&prose, "$1").into_owned());
        }
    }
    pieces.join("$")
}

#[test]
fn a_formula_becomes_signs_and_no_markup_of_its_own() {
    for (tex, html) in [
        (r"1 \le n \leq 10^5", "1 ≤ n ≤ 10<sup>5</sup>"),
        (
            r"a_{i+1} \lt \frac{n-1}2 \log x",
            "a<sub>i+1</sub> &lt; (n-1)/2 log x",
        ),
        (r"\text{<b>}\{가\}}\", "&lt;b&gt;{가}}"),
    ] {
        assert_eq!(formula(tex), html);
    }
    assert!(formula(&"{^".repeat(100_000)).starts_with("<sup>"));
}
