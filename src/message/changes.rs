//! Messages about a change to a repository, and about the times of its commits.

use super::wording::messages;

messages! {
    judged_by_base() => "this is its result on the problem and the settings as they were before this change; if they had to change, merge that on its own first",
        "이번 변경 전의 문제와 설정으로 채점한 결과입니다. 문제나 설정을 고쳐야 한다면 그 변경만 먼저 병합하세요";
    judged_by_earlier_vote() => "the answers are from the members' programs as they were before this change",
        "정답은 이번 변경 전에 있던 멤버들의 풀이로 정한 것입니다";
    passed_before_change() => "it passed before this change to its problem or the settings", "문제나 설정을 바꾸기 전에는 통과했습니다";
    failed_before_change() => "it did not pass before this change either, so it does not fail the check",
        "이번 변경 전에도 통과하지 못했으므로 검사를 실패시키지 않습니다";
    base_cannot_judge() => "its problem could not be judged before this change, so only the changed problem was used; review that change",
        "이번 변경 전에는 이 문제를 채점할 수 없어, 바뀐 문제로만 채점했습니다. 문제의 변경 내용을 검토하세요";
    base_cannot_be_opened(pub why) => "the problems as they were before this change cannot be had: {why}", "이번 변경 전의 문제를 가져올 수 없습니다: {why}",
        help "if this change repairs that, review it and merge it without this check", "이번 변경이 이를 고치는 것이라면 검토한 뒤 이 검사 없이 병합하세요";
    base_of_submodule_missing(pub commit) => "this submodule holds problems, and lacks commit {commit}, which the base of the change has",
        "문제가 들어 있는 이 서브모듈에, 변경 전의 커밋 {commit}이(가) 없습니다",
        help "fetch that commit into it, or grade without --changed-since", "그 커밋을 받아 오거나 --changed-since 없이 채점하세요";
    stray_git_link() => "this folder was committed as a link to a repository of its own, so a clone has none of its files",
        "이 폴더는 별도의 저장소를 가리키는 링크로 커밋되어, 클론에는 그 안의 파일이 없습니다",
        help "remove the `.git` inside it, run `git rm --cached` on the folder, and add it again",
        "폴더 안의 `.git`을 지우고 그 폴더에 `git rm --cached`를 실행한 뒤 다시 추가하세요";

    version_at_deadline() => "this is the program as git had it at the deadline", "마감 시각에 git에 있던 버전입니다";
    dated_before_parent() => "its commit is dated before an earlier commit, whose time therefore counts",
        "커밋 시각이 그보다 앞선 커밋보다 일러서, 앞선 커밋의 시각을 씁니다";
    history_is_shallow() => "the clone is shallow, so git cannot tell when work was handed in; run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout",
        "얕은 클론이라 제출 시각을 알 수 없습니다. `git fetch --unshallow`를 실행하거나 actions/checkout에 `fetch-depth: 0`을 넣으세요";
    history_unreadable(pub why) => "git cannot tell when work was handed in, for which it must be version 2.31 or later: {why|brief}",
        "git으로 제출 시각을 알 수 없습니다(git 2.31 이상이 필요합니다): {why|brief}";
    not_committed() => "it is not committed as it is, so git cannot tell when it was handed in",
        "지금 내용 그대로 커밋되어 있지 않아 제출 시각을 알 수 없습니다";
    parent_in_future() => "an earlier commit is dated in the future, so git cannot tell when this was handed in",
        "앞선 커밋의 시각이 미래여서 제출 시각을 알 수 없습니다";
    time_is_not_known() => "it is not known when it was handed in", "제출 시각을 알 수 없습니다";
}
