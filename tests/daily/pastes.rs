//! From a pasted statement to a verdict takes two commands. The statements are made up, in each judge's layout.

use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

pub const KOREAN: &str = "1000번\n제출\n맞힌 사람\n사과와 배 성공다국어\n시간 제한\t메모리 제한\t제출\t정답\t맞힌 사람\t정답 비율\n\
    1.5 초 (추가 시간 없음)\t128 MB\t10\t5\t4\t50.000%\n문제\n과일이 모두 몇 개인지 세어 보자.\n\n입력\n두 수가 주어진다.\n\n출력\n합을 출력한다.\n\n\
    예제 입력 1  복사\n1 2 \n예제 출력 1  복사\n3\n사과 하나와 배 둘을 더하면 셋이다.\n\n예제 입력 2 \n20\u{a0}22\n예제 출력 2 \n42\n출처\n어느 대회\n";
const KOREAN_MARKDOWN: &str = "> # [1000. 사과와 배](https://example.org/1000)\n>\n> | 시간 제한 | 메모리 제한 |\n> |---|---|\n> | 1.5 초 | 128 MB |\n>\n> ## 문제\n> 과일이 모두 몇 개인지 세어 보자.\n\
    > ## 예제 입력 1 복사\n>\n> ```\n> 1 2\n> ```\n> ## 예제 출력 1 복사\n> ```\n> 3\n> ```\n> ## 예제 입력 2\n> ```text\n> 20 22\n> ```\n\
    > ## 예제 출력 2\n> ```\n> 42\n> ```\n\n## 풀이\n```python\nprint(42)\n```\n";
const KOREAN_PAGE: &str = "<!DOCTYPE html><html><head><title>x</title></head><body><h1><span>사과와 배</span></h1><table><tr>\n<th>시간 제한</th>\n<th>메모리 제한</th></tr>\
    <tr><td>1.5 초</td><td>128 MB</td></tr></table><h2>문제</h2><p>과일이 모두 몇 개인지 세어 보자. a &lt; b</p><script>var a = '예제 입력 9';</script>\
    <h2>예제 입력 1\n<button>복사</button></h2><pre>1 2\n</pre><h2>예제 출력 1</h2><pre>3\n</pre><h2>예제 입력 2</h2><pre>20 22</pre><h2>예제 출력 2</h2><pre>42</pre></body></html>";
const ATCODER: &str = "A - Fruit  / \nTime Limit: 1.5 sec / Memory Limit: 128 MiB\n\nScore : \n100 points\n\nProblem Statement\nCount the fruit.\n\nInput\nTwo numbers.\n\
    Output\nPrint the sum.\n\nSample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n3\nThere are \n1\n+\n2\n pieces.\n\nSample Input 2Copy\n20 22\nSample Output 2Copy\n42\n";
const CODEFORCES: &str = "B. Fruit\ntime limit per test1.5 seconds\nmemory limit per test128 megabytes\ninputstandard input\noutputstandard output\nCount the fruit.\n\n\
    Input\nTwo numbers.\n\nOutput\nPrint the sum.\n\nExamples\nInputCopy\n1 2\nOutputCopy\n3\ninput\nCopy\n20 22\noutput\nCopy\n42\nNote\nOne and two make three.\n";
const KATTIS: &str = "Fruit\nCount the fruit.\n\nInput\nTwo numbers.\n\nOutput\nThe sum.\n\nSample Input 1\tSample Output 1\n1 2\n3\nSample Input 2\tSample Output 2\n20 22\n\n42\n\
    Metadata\nCPU Time limit\n1.5 seconds\nMemory limit\n128 MB\n";

pub fn paste(site: &Site, id: &str, text: impl AsRef<[u8]>) -> Run {
    let file = std::fs::File::open(site.write("../paste.txt", text)).unwrap();
    Run::of(site.command(&["new", id, "--from", "-"]).stdin(file))
}

fn sample(site: &Site, number: usize) -> [String; 2] {
    ["in", "ans"].map(|ending| site.read(&format!("problems/1000/tests/sample/{number}.{ending}")))
}

#[test]
fn each_judges_text_gives_a_verdict_in_two_commands() {
    for text in [
        KOREAN,
        KOREAN_MARKDOWN,
        KOREAN_PAGE,
        ATCODER,
        CODEFORCES,
        KATTIS,
    ] {
        let site = Site::new();
        site.write("mine/1000.sh", SUM);
        site.write("mine/minus.sh", DIFFERENCE);
        paste(&site, "1000", text)
            .exits(0)
            .says(&["1.5 s", "128 MiB", "20 22"]);
        assert_eq!(
            site.grade(&["mine/1000.sh"]).exits(0).result("1000.sh")["total"],
            2
        );

        assert_eq!(
            [sample(&site, 1), sample(&site, 2)],
            [["1 2\n", "3\n"], ["20 22\n", "42\n"]],
            "{text}"
        );
        let (settings, statement) = (
            site.read("problems/1000/problem.toml"),
            site.read("problems/1000/statement.md"),
        );
        assert!(
            settings.contains("title = \"사과와 배\"") || settings.contains("title = \"Fruit\""),
            "{settings}"
        );
        assert!(
            statement.contains("세어 보자") || statement.contains("Count the fruit"),
            "{statement}"
        );
        assert!(
            ["20 22", "128", "대회", "print(42)", "<p>"]
                .iter()
                .all(|part| !statement.contains(part)),
            "{statement}"
        );
        site.run(&["run", "mine/minus.sh", "-p", "1000"]).exits(1);
    }
}

#[test]
fn a_functions_table_gives_a_verdict_in_two_commands() {
    needs!("python3");
    let head = "과일 세기\n문제 설명\n과일이 몇 개인지 return 하세요.\n\n입출력 예\n";
    let tail = "입출력 예 설명\n입출력 예 #1\n\n셋입니다.\n";
    let readme = "# [level 1] 과일 세기 - 1000 \n\n### 성능 요약\n\n메모리: 10.1 MB, 시간: 0.01 ms\n\n### 문제 설명\n\n<p>과일이 몇 개인지 return 하세요.</p>\n\n<h5>입출력 예</h5>\n\
        <table class=\"table\">\n        <thead><tr>\n<th>counts</th>\n<th>name</th>\n<th>result</th>\n</tr>\n</thead>\n        <tbody><tr>\n<td>[1, 2]</td>\n<td>&quot;a b&quot;</td>\n<td>3</td>\n</tr>\n\
        <tr>\n<td><code>[20,<br>22]</code></td>\n<td><q>배</q></td>\n<td>42</td>\n</tr>\n</tbody>\n      </table>\n<h5>입출력 예 설명</h5>\n\n<p>셋입니다.</p>\n";
    for text in [
        &format!("{head}counts\tname\tresult\n[1, 2]\t\"a b\"\t3\n[20, 22]\t\"배\"\t42\n{tail}"),
        &format!("{head}counts name result\n[1, 2] “a b” 3\n[20, 22]   '배'   42\n{tail}"),
        &format!(
            "{head}\n| counts | name | result |\n|--|--|--|\n| [1, 2] | \"a b\" | 3 |\n| [20, 22] | \"배\" | 42 |\n\n{tail}"
        ),
        readme,
    ] {
        let site = Site::new();
        site.write(
            "프로그래머스/1000.py",
            "def solution(counts, name):\n    return sum(counts)\n",
        );
        paste(&site, "1000", text)
            .exits(0)
            .says(&["과일 세기", "calls the function"]);
        site.grade(&["프로그래머스/1000.py"]).exits(0);
        assert_eq!(
            [sample(&site, 1), sample(&site, 2)],
            [["[1, 2]\n\"a b\"\n", "3\n"], ["[20, 22]\n\"배\"\n", "42\n"]]
        );
        let statement = site.read("problems/1000/statement.md");
        assert!(
            statement.contains("셋입니다") && !statement.contains("0.01 ms"),
            "{statement}"
        );
    }
}

#[test]
fn a_paste_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = [0xfeff]
        .into_iter()
        .chain(KOREAN.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let plain = KOREAN.replace('\u{a0}', " ");
    let double_spaced = KOREAN
        .lines()
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n");
    let bare = KOREAN.split("출처").next().unwrap();
    let texts = [
        KOREAN.replace('\n', "\r\n"),
        double_spaced.replacen("\n\n", "\n", 2),
        format!("'''\n{bare}'''\nprint(42)\n"),
        format!(
            "import a.b;\n/**\n * {}/\nclass Main {{}}\n",
            bare.replace('\n', "\n * ").trim_end()
        ),
    ];
    for saved in [utf16, encoding_rs::EUC_KR.encode(&plain).0.into()]
        .into_iter()
        .chain(texts.map(Vec::from))
    {
        let site = Site::new();
        paste(&site, "1000", saved)
            .exits(0)
            .says(&["no extra time", "taken as an explanation"]);
        assert_eq!(
            [sample(&site, 1), sample(&site, 2)],
            [["1 2\n", "3\n"], ["20 22\n", "42\n"]]
        );
        assert!(
            site.read("problems/1000/problem.toml")
                .contains("language_bonus = false")
        );
    }
}

#[test]
fn a_samples_own_lines_are_not_taken_for_headings_or_explanations() {
    for (input, answer) in [
        ("2\ninput\n## .\ncode\n", "  *\n ***\n\n1\nNo solution\n"),
        ("1\n", "Case 1: 5\nCase 2: it is not possible.\n"),
        ("1\n", "3\nThere is no way.\n"),
        ("", "Hello\n"),
        ("Ann is here.\nBob\n", "2\nAnn is here.\nBob\nabc\n"),
    ] {
        let site = Site::new();
        let text = format!(
            "문제\n안 되면 There is no way.를 쓴다.\n예제 입력 1\n{input}예제 출력 1\n{answer}힌트\n없다.\n"
        );
        paste(&site, "1000", text).exits(0);
        assert_eq!(sample(&site, 1), [input, answer]);
    }
}

#[test]
fn an_explanation_is_cut_off_or_else_pointed_out() {
    let formula = format!(
        "We need two moves, such as \n{}.",
        "(\n1\n,\n5\n)\n".repeat(5)
    );
    let cut = [
        &formula,
        "Items \n2\n,\n4\n and \n5\n are taken.",
        "2+2=4.",
        "Takahashi eats \n5 apples.",
        "2와 2를 더하면 4",
    ];
    for (tail, is_cut) in cut
        .map(|tail| (tail, true))
        .into_iter()
        .chain([("2 + 2 = 4", false)])
    {
        let site = Site::new();
        let run = paste(
            &site,
            "1000",
            format!("Sum\nSample Input 1\n2 2\nSample Output 1\n4\n{tail}\n"),
        )
        .exits(0);
        run.says(&[if is_cut {
            "taken as an explanation"
        } else {
            "if it is an explanation"
        }]);
        assert_eq!(sample(&site, 1)[1] == "4\n", is_cut, "{tail}");
    }
}

#[test]
fn a_tolerance_is_set_and_a_special_judge_is_warned_of() {
    let site = Site::new();
    paste(
        &site,
        "1000",
        KOREAN.replace(
            "합을 출력한다.",
            "합을 출력한다. 절대/상대 오차는 10-6 까지 허용한다.",
        ),
    )
    .exits(0);
    site.write("1000.sh", "#!/bin/sh\nread a b\necho $((a + b)).0000001\n");
    site.grade(&["1000.sh"]).exits(0);
    paste(
        &site,
        "1002",
        "문제\n안 되면 an error를 쓴다.\n예제 입력 1\n10 -2\n예제 출력 1\n8\n",
    )
    .exits(0);
    assert!(
        !site
            .read("problems/1002/problem.toml")
            .contains("tolerance")
    );
    paste(&site, "1001", KOREAN.replace("성공다국어", "스페셜 저지"))
        .exits(0)
        .says(&["several right answers"]);
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause_and_nothing_is_written() {
    for (text, cause) in [
        ("", "no statement"),
        ("%PDF-1.7", "not a text"),
        ("문제\n더하시오.\n", "no samples"),
        ("예제 입력 1\n1 2\n", "sample 1 has no output"),
        (
            "예제 입력 1\n1\n예제 출력 1\n1\n예제 출력 2\n2\n",
            "sample 2 has an output and no input",
        ),
        (
            "Output\nFor each case, print a line.\nSample Input 1\tSample Output 1\n2\n1\n2\n1\n4\n",
            "one empty line",
        ),
        (
            "This is an interactive problem.\nExample\nInput\n1\nOutput\n? 1\n",
            "interactive",
        ),
        (
            "입출력 예\nnames\tresult\n[leo, kiki]\t2\n",
            "`[leo, kiki]` is not a value",
        ),
        (
            "입출력 예\na\tb\tresult\n1\t2\n",
            "has 2 values, but there are 3 columns",
        ),
        ("입출력 예\n입출력 예 설명\n", "no table"),
    ] {
        let site = Site::new();
        paste(&site, "1000", text).exits(2).says(&[cause]);
        assert!(!site.root.join("problems").exists());
    }
}
