//! Recognises the headings of the judges' pages, in Korean and English.

/// A line of more bytes than this is no heading.
const MAX_HEADING_LENGTH: usize = 60;

/// The labels of a page's button for copying a sample, which get pasted with its heading.
const COPY_BUTTONS: [&str; 3] = ["복사", "Copy", "copy"];

/// What stands under a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    SampleInput,
    SampleOutput,
    /// A sample's input and output, side by side.
    SamplePair,
    /// The samples, each under a plain `Input` and `Output`.
    Examples,
    /// A table of a function's arguments and values.
    Table,
    Input,
    Output,
    /// The conditions that the input keeps.
    Conditions,
    /// Another part of the statement.
    Text,
    /// Something that is no part of the problem, such as its source or a solution.
    Aside,
}

/// Returns a heading's own words, without the marks of Markdown and the page's button for copying.
pub fn words(line: &str) -> &str {
    let words = line.trim_matches(is_mark);
    for button in COPY_BUTTONS {
        if let Some(rest) = words.strip_suffix(button) {
            return rest.trim_matches(is_mark);
        }
    }
    words
}

fn is_mark(c: char) -> bool {
    c.is_whitespace() || "#*_[]:".contains(c)
}

/// Returns the topic of a line, if it is a known heading.
pub fn topic_of(line: &str) -> Option<Topic> {
    let words = words(line);
    if words.len() > MAX_HEADING_LENGTH || words.contains(['.', ',', '!', '?']) {
        return None;
    }

    let letters = words
        .replace("복사", "")
        .to_lowercase()
        .replace(|c: char| !c.is_alphabetic(), "");
    let topic = topic_of_letters(&letters)?;

    // Only a sample's heading has a number. `입출력 예 #1` starts an explanation, and `input 5` is
    // a line of a sample.
    let has_number = words.contains(|c: char| c.is_ascii_digit());
    match topic {
        Topic::SampleInput | Topic::SampleOutput | Topic::SamplePair => Some(topic),
        _ if has_number => None,
        _ => Some(topic),
    }
}

/// Looks up a heading that is spelled in lower case, without spaces, digits and marks.
fn topic_of_letters(letters: &str) -> Option<Topic> {
    let topic = match letters {
        "예제입력" | "입력예제" | "입력예시" | "예시입력" => Topic::SampleInput,
        "sampleinput" | "exampleinput" => Topic::SampleInput,

        "예제출력" | "출력예제" | "출력예시" | "예시출력" => Topic::SampleOutput,
        "sampleoutput" | "exampleoutput" => Topic::SampleOutput,

        "예제입력예제출력" | "sampleinputsampleoutput" => Topic::SamplePair,
        "예제" | "예시" | "example" | "examples" => Topic::Examples,
        "입출력예" | "입출력예제" | "입출력예시" | "예제입출력" => Topic::Table,
        "입력" | "input" => Topic::Input,
        "출력" | "output" => Topic::Output,

        "제한" | "제한사항" | "제한조건" | "constraints" => Topic::Conditions,
        "입력형식" | "매개변수설명" => Topic::Conditions,

        "문제" | "문제설명" | "힌트" | "노트" | "서브태스크" => Topic::Text,
        "예제에대한설명" | "출력형식" => Topic::Text,
        "예제설명" | "입출력예설명" | "입출력예에대한설명" => Topic::Text,
        "problemstatement" | "statement" | "description" => Topic::Text,
        "note" | "notes" | "hint" | "explanation" | "scoring" => Topic::Text,

        "출처" | "알고리즘분류" | "분류" | "구분" | "비슷한문제" => Topic::Aside,
        "성능요약" | "제출일자" | "제출정보" | "채점결과" | "채점및기타정보" => {
            Topic::Aside
        }
        "풀이" | "코드" | "소스코드" | "메모" | "시간제한" | "메모리제한" => {
            Topic::Aside
        }
        "solution" | "solutions" | "code" | "metadata" => Topic::Aside,

        _ => return None,
    };
    Some(topic)
}

/// Returns whether a line is a heading in Markdown. A row of a grid, such as `## .`, is not.
pub fn is_markdown_heading(line: &str) -> bool {
    if !line.starts_with('#') || line.trim_end().ends_with('#') {
        return false;
    }
    let after_marks = line.trim_start_matches('#');
    after_marks.starts_with(' ') && after_marks.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
