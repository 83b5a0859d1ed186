//! Tells the headings of the judges' pages, in Korean and English.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    SampleInput,
    SampleOutput,
    /// A sample's input and output stand side by side under it.
    SamplePair,
    /// The samples follow, each under plain `Input` and `Output`.
    Examples,
    /// A table of a function's arguments and values follows.
    Table,
    Input,
    Output,
    /// Another part of the statement.
    Text,
    /// Something that is no part of the problem, such as its source or a solution.
    Aside,
}

/// Each heading is spelled without spaces, digits and marks, in lower case.
const HEADINGS: [(Topic, &str); 9] = [
    (
        Topic::SampleInput,
        "예제입력 입력예제 입력예시 예시입력 sampleinput exampleinput",
    ),
    (
        Topic::SampleOutput,
        "예제출력 출력예제 출력예시 예시출력 sampleoutput exampleoutput",
    ),
    (
        Topic::SamplePair,
        "sampleinputsampleoutput 예제입력예제출력",
    ),
    (Topic::Examples, "example examples 예제"),
    (Topic::Table, "입출력예 입출력예제 입출력예시"),
    (Topic::Input, "입력 input"),
    (Topic::Output, "출력 output"),
    (
        Topic::Text,
        "문제 문제설명 제한 제한사항 제한조건 힌트 노트 서브태스크 예제설명 입출력예설명 입출력예에대한설명 매개변수설명 \
        problemstatement statement description constraints note notes hint explanation scoring",
    ),
    (
        Topic::Aside,
        "출처 알고리즘분류 분류 구분 비슷한문제 성능요약 제출일자 제출정보 채점결과 채점및기타정보 풀이 코드 소스코드 메모 시간제한 메모리제한 \
        solution code metadata",
    ),
];

/// Returns a heading's own words, without the marks of Markdown and the page's button for copying.
pub fn words(line: &str) -> &str {
    let is_mark = |c: char| c.is_whitespace() || "#*_[]:".contains(c);
    let words = line.trim_matches(is_mark);
    ["복사", "Copy", "copy"]
        .iter()
        .find_map(|button| words.strip_suffix(button))
        .unwrap_or(words)
        .trim_matches(is_mark)
}

pub fn topic_of(line: &str) -> Option<Topic> {
    let words = words(line);
    if words.len() > 60 || words.contains(['.', ',', '!', '?']) {
        return None;
    }
    let key = words
        .replace("복사", "")
        .to_lowercase()
        .replace(|c: char| !c.is_alphabetic(), "");
    let topic = HEADINGS
        .iter()
        .find(|(_, keys)| keys.split_whitespace().any(|known| known == key))?
        .0;
    // `입출력 예 #1` starts an explanation, and `input 5` is a line of a sample.
    match topic {
        Topic::SampleInput | Topic::SampleOutput | Topic::SamplePair => Some(topic),
        _ => (!words.contains(|c: char| c.is_ascii_digit())).then_some(topic),
    }
}

/// Returns whether a line is a heading in Markdown. A row of a grid, such as `## .`, is none.
pub fn is_marked(line: &str) -> bool {
    line.starts_with('#')
        && line
            .trim_start_matches('#')
            .strip_prefix(' ')
            .is_some_and(|rest| rest.contains(char::is_alphabetic))
        && !line.trim_end().ends_with('#')
}

#[test]
fn a_heading_is_told_under_any_marks() {
    for (line, topic) in [
        ("## 예제 입력 1 복사", Some(Topic::SampleInput)),
        ("**Sample Output 2**Copy", Some(Topic::SampleOutput)),
        ("Sample Input 1\tSample Output 1", Some(Topic::SamplePair)),
        ("inputCopy", Some(Topic::Input)),
        ("[입출력 예]", Some(Topic::Table)),
        ("입출력 예 #1", None),
        ("input 5", None),
        ("출력한다.", None),
    ] {
        assert_eq!(topic_of(line), topic, "{line}");
    }
}
