//! Tells the Korean sentences that stand among the conditions, and set none on the input.

use super::patterns::regex;

pub fn is_remark(sentence: &str) -> bool {
    let is_example = regex!(r"^(?:예를 ?들|주의)").is_match(sentence);
    is_example || describes_answer(sentence) || only_allows(sentence) || is_rule_of_play(sentence)
}

fn describes_answer(sentence: &str) -> bool {
    let about_answer = regex!(
        r"return|리턴|반환|(?:하세요|주세요|하면 됩니다|않으셔도 됩니다|하면 된다|무시합니다|정의한다)$"
    );
    about_answer.is_match(sentence) && !regex!("주어[지집]|보장|입력").is_match(sentence)
}

fn only_allows(sentence: &str) -> bool {
    let allows = regex!(r"수도? 있(?:습니다|다|음)$|정해져 ?있지 않습니다$");
    allows.is_match(sentence) && !regex!("만 |항상|이상|이하|최대|최소").is_match(sentence)
}

/// Returns whether it says how a case is counted, or who may do what. It has no name and no number.
fn is_rule_of_play(sentence: &str) -> bool {
    let rule =
        regex!(r"(?:간주합니다|판단합니다|것으로 봅니다)$|만 [가-힣 ]*[할줄] 수 있(?:으며|습니다)");
    rule.is_match(sentence)
        && !regex!(r"\w|주어[지집]|보장|입력|항상|모든|포함|존재").is_match(sentence)
}
