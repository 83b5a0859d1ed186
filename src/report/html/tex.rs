//! Makes the TeX of a statement readable, with Unicode's signs and no library.

use html_escape::encode_text;

/// Each command with what stands for it. One that is not here is shown by its name, which suits `\log` and `\max`.
const SIGNS: &str = "le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ ne≠ neq≠ lt< gt> times× cdot· div÷ pm± approx≈ equiv≡ sim∼ \
    dots… ldots… cdots⋯ vdots⋮ infty∞ sum∑ prod∏ sqrt√ in∈ notin∉ subset⊂ subseteq⊆ cup∪ cap∩ emptyset∅ to→ rightarrow→ \
    leftarrow← Rightarrow⇒ land∧ lor∨ oplus⊕ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ mid∣ vert| circ∘ ellℓ alphaα betaβ gammaγ \
    deltaδ DeltaΔ epsilonε varepsilonε thetaθ lambdaλ muμ piπ sigmaσ phiφ omegaω quad\u{2003} item•";
/// The commands that only style or size what follows.
const SILENT: &str = "text textrm textbf textit texttt emph t bf it tt mathrm mathbf mathit mathtt mathbb mathcal \
    operatorname left right big Big displaystyle limits noindent";
const DEEPEST: usize = 20;

/// Returns a formula as HTML.
pub fn formula(tex: &str) -> String {
    let (mut rest, mut html) = (tex, String::new());
    while !rest.is_empty() {
        html += &atom(&mut rest, 0);
    }
    html
}

/// Takes one sign, command or group off the start of `rest`, and returns it as HTML.
fn atom(rest: &mut &str, depth: usize) -> String {
    let Some(first) = rest.chars().next() else {
        return String::new();
    };
    *rest = &rest[first.len_utf8()..];
    let argument = |rest: &mut &str| {
        *rest = rest.trim_start();
        atom(rest, depth + 1)
    };
    match first {
        _ if depth > DEEPEST => encode_text(&first.to_string()).into_owned(),
        '{' => {
            let mut html = String::new();
            while !rest.is_empty() && !rest.starts_with('}') {
                html += &atom(rest, depth + 1);
            }
            *rest = rest.strip_prefix('}').unwrap_or(rest);
            html
        }
        '^' => format!("<sup>{}</sup>", argument(rest)),
        '_' => format!("<sub>{}</sub>", argument(rest)),
        '~' => " ".to_owned(),
        '\\' => match command(rest) {
            "frac" | "dfrac" | "tfrac" => {
                let grouped = |part: String| {
                    if part.chars().all(char::is_alphanumeric) {
                        part
                    } else {
                        format!("({part})")
                    }
                };
                format!("{}/{}", grouped(argument(rest)), grouped(argument(rest)))
            }
            "sqrt" => format!("√({})", argument(rest)),
            "bmod" | "pmod" => " mod ".to_owned(),
            "," | ";" | ":" | "\\" => "\u{2009}".to_owned(),
            name if name == "!" || SILENT.split(' ').any(|silent| silent == name) => String::new(),
            name => encode_text(sign(name).unwrap_or(name)).into_owned(),
        },
        _ => encode_text(&first.to_string()).into_owned(),
    }
}

/// Takes a command's name, which is letters or else one other character.
fn command<'a>(rest: &mut &'a str) -> &'a str {
    let letters = rest
        .find(|c: char| !c.is_ascii_alphabetic())
        .unwrap_or(rest.len());
    let name;
    (name, *rest) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
    name
}

fn sign(name: &str) -> Option<&'static str> {
    let signs = SIGNS
        .split(' ')
        .filter_map(|entry| entry.strip_prefix(name));
    signs
        .into_iter()
        .find(|sign| !name.is_empty() && !sign.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Returns a statement that is all LaTeX as Markdown, with its formulas still in it.
pub fn as_markdown(document: &str) -> String {
    let rules = [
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
    let replace = |text: String, (pattern, with): (&str, &str)| {
        regex_lite::Regex::new(pattern)
            .expect("valid")
            .replace_all(&text, with)
            .into_owned()
    };
    let text = rules.into_iter().fold(document.to_owned(), replace);
    // Every second piece is a formula.
    let prose = |(at, piece): (usize, &str)| match at % 2 {
        0 => replace(
            piece.replace('~', " "),
            (r"\\(?:text[a-z]{2}|emph|t)\{([^{}]*)\}", "$1"),
        ),
        _ => piece.trim().to_owned(),
    };
    Vec::from_iter(text.replace("$$", "$").split('$').enumerate().map(prose)).join("$")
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
