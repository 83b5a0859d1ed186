//! Our own header as a validator's, where no other is installed.

use super::fixture::{own, validator};
use crate::needs;

#[test]
fn it_accepts_only_what_is_exactly_valid_and_names_the_line_and_the_cause() {
    needs!("g++");
    let site = own("", "cout << 1;", "");
    site.write("problems/p/problem.toml", "");
    let check = r#"long long n = inf.readLong(-5, 9000000000000000000LL, "n"); inf.readSpace(); inf.readStrictDouble(0, 1, 1, 2, "x"); inf.readEoln();
        inf.readLine("(on|off)(\\ [a-c-]{2,3})?", "mode"); inf.readToken("0|[1-9][0-9]*", "big"); inf.readChar(';'); ensuref(n != 4, "n is %d", 4);"#;
    site.write(
        "problems/p/validator.cpp",
        validator(&check.replace("inf.readChar(';');", "inf.readEoln();")),
    );
    let rows = [
        ("-5 0.25\noff a-\n100\n", ""),
        ("9000000000000000000 1.0\non\n0\n", ""),
        (
            "-6 0.2\non\n0\n",
            "line 1: n is `-6`, which is not from -5 to 9000000000000000000",
        ),
        (
            "18446744073709551617 0.2\non\n0\n",
            "n is `18446744073709551617`, which is not from",
        ),
        ("01 0.2\non\n0\n", "`01`, which is not an integer"),
        ("-0 0.2\non\n0\n", "`-0`, which is not an integer"),
        ("+1 0.2\non\n0\n", "`+1`, which is not an integer"),
        ("1  0.2\non\n0\n", "expected x, found a space"),
        ("1 0.123\non\n0\n", "from 1 to 2 digits"),
        ("1 1e0\non\n0\n", "is not a number"),
        ("1 1.01\non\n0\n", "x is `1.01`, which is not from"),
        (
            "1 0.2 \non\n0\n",
            "expected the end of the line, found a space",
        ),
        (
            "1 0.2\non d\n0\n",
            "line 2: mode is `on d`, which does not match",
        ),
        ("1 0.2\nonoff\n0\n", "mode is `onoff`"),
        ("1 0.2\non\n007\n", "line 3: big is `007`"),
        ("1 0.2\non\n", "expected big, found the end of the input"),
        ("1 0.2\non\n0\n\n", "line 4: expected the end of the input"),
        ("4 0.2\non\n0\n", "line 3: n is 4"),
    ];
    rows.iter()
        .enumerate()
        .for_each(|(index, (input, _))| site.test("p", &format!("t{index}"), input, "1"));
    let said = site.run(&["verify"]).exits(1).stdout;
    for (index, (input, why)) in rows.into_iter().enumerate() {
        let line = said
            .lines()
            .find(|line| line.contains("failed") && line.contains(&format!("t{index} ")));
        assert_eq!(
            line.map(|line| line.contains(why)),
            (!why.is_empty()).then_some(true),
            "{input:?}\n{said}"
        );
    }
}
