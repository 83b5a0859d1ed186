//! Messages about why a command cannot do what its flags ask.

use super::wording::messages;

messages! {
    unknown_log_level(pub setting) => "BANRYE_LOG is `{setting}`, but it can only be `debug` or `off`",
        "BANRYE_LOG가 `{setting}`입니다. `debug` 또는 `off`만 쓸 수 있습니다";
    unknown_problem_named(pub typed) => "unknown problem `{typed}`", "알 수 없는 문제 `{typed}`",
        help "`banrye new ID --from FILE` makes it from its statement, and --problems names a catalogue",
        "`banrye new ID --from 파일`로 지문에서 문제를 만들거나 --problems로 카탈로그를 지정하세요";
    mistyped_problem(pub typed, pub nearest) => "unknown problem `{typed}`", "알 수 없는 문제 `{typed}`",
        help "did you mean `{nearest}`? Otherwise `banrye new ID --from FILE` makes it from its statement",
        "혹시 `{nearest}`인가요? 아니라면 `banrye new ID --from 파일`로 지문에서 문제를 만드세요";
    not_in_archive() => "the archive holds no such program", "압축 파일에 그런 프로그램이 없습니다",
        help "`banrye list ARCHIVE` gives the paths of its programs", "`banrye list 압축파일`로 프로그램의 경로를 확인하세요";
    unknown_language(pub typed, pub nearest, pub known) => "unknown language `{typed}`", "알 수 없는 언어 `{typed}`",
        help "did you mean `{nearest}`? --language takes {known}", "혹시 `{nearest}`인가요? --language에 쓸 수 있는 값: {known}";
    unknown_member(pub typed) => "unknown member `{typed}`", "알 수 없는 멤버 `{typed}`",
        help "`banrye list` shows whose each file is", "`banrye list`로 각 파일이 누구 것인지 확인하세요";
    mistyped_member(pub typed, pub nearest) => "unknown member `{typed}`", "알 수 없는 멤버 `{typed}`",
        help "did you mean `{nearest}`? `banrye list` shows whose each file is",
        "혹시 `{nearest}`인가요? `banrye list`로 각 파일이 누구 것인지 확인하세요";
    too_many_submitted(pub most) => "there are more than {most} files here", "여기에는 파일이 {most}개보다 많습니다",
        help "name the folders that hold the submissions", "제출이 든 폴더를 지정하세요";
    cannot_be_graded(pub why) => "this file cannot be graded", "이 파일은 채점할 수 없습니다", help "{why}", "{why}";
    no_known_problem_here() => "there is nothing to grade here", "여기에는 채점할 것이 없습니다",
        help "`banrye init` adds the BOJ catalogue, --problems names a folder of problems, and -p names the problem",
        "`banrye init`으로 백준 카탈로그를 추가하거나, --problems로 문제 폴더를, -p로 문제를 지정하세요";
    no_program_here() => "there is nothing to grade here", "여기에는 채점할 것이 없습니다",
        help "put programs in submissions/<member>/<problem id>.<ending>, or name one: `banrye grade Main.java -p 13460`",
        "프로그램을 submissions/<멤버>/<문제 id>.<확장자>에 두거나, `banrye grade Main.java -p 13460`처럼 지정하세요";
    several_programs() => "this holds several programs", "프로그램이 여럿 들어 있습니다",
        help "name one program in it", "그 안의 프로그램 하나를 지정하세요";
    cannot_enter(pub path, pub why) => "cannot enter {path}: {why}", "{path}에 들어갈 수 없습니다: {why}";
    no_current_folder() => "the current folder is gone", "현재 폴더가 없어졌습니다";
    standard_output() => "standard output", "표준 출력";
    cannot_print(pub why) => "cannot write to standard output: {why}", "표준 출력에 쓸 수 없습니다: {why}";
    cannot_write_summary(pub path, pub why) => "cannot write the job summary to {path}: {why}", "{path}에 작업 요약을 쓸 수 없습니다: {why}";
    same_destination(pub first, pub second, pub place) => "{first} and {second} would both be written to {place}",
        "{first}, {second} 보고서의 출력 위치가 같습니다({place})",
        help "give each report a file of its own", "보고서마다 다른 파일을 지정하세요";
    would_overwrite(pub flag) => "{flag} would replace this file, which is not a report that banrye wrote",
        "{flag}이(가) 이 파일을 덮어쓰게 되는데, banrye가 만든 보고서가 아닙니다",
        help "{flag} takes the file to write; name another, or remove this one first",
        "{flag} 뒤에는 새로 쓸 파일을 적습니다. 다른 파일을 지정하거나 이 파일을 먼저 지우세요";

    git_missing(pub why) => "this needs git, which cannot be run: {why}", "git이 필요한데 실행할 수 없습니다: {why}",
        help "install it", "git을 설치하세요";
    git_failed(pub said) => "git failed: {said}", "git이 실패했습니다: {said}";
    no_repository(pub root) => "--changed-since needs a git repository, and {root} is not in one",
        "--changed-since에는 git 저장소가 필요한데, {root}은(는) 저장소 안에 있지 않습니다";
    unknown_commit(pub name) => "git knows no commit `{name}`", "git이 모르는 커밋 `{name}`",
        help "name a branch, tag or commit, such as origin/main, and fetch it first",
        "origin/main 같은 브랜치, 태그 또는 커밋을 지정하고, 먼저 fetch하세요";
    no_common_ancestor(pub name) => "`{name}` and HEAD have no common ancestor here", "여기서는 `{name}`과(와) HEAD의 공통 조상이 없습니다",
        help "name a commit of this history, or leave --changed-since out", "이 이력에 있는 커밋을 지정하거나 --changed-since를 빼세요";
    shallow_clone(pub why) => "{why}", "{why}",
        help "this clone is shallow, so it lacks the history; run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout",
        "얕은 클론이라 이력이 없습니다. `git fetch --unshallow`를 실행하거나 actions/checkout에 `fetch-depth: 0`을 넣으세요";

    not_a_report(pub error) => "this is not a whole report: {error}", "온전한 보고서가 아닙니다: {error}",
        help "name a file written by `banrye grade --json`", "`banrye grade --json`으로 만든 파일을 지정하세요";
    newer_schema(pub schema) => "its schema, {schema}, is newer than this version knows", "스키마 {schema}은(는) 이 버전이 아는 것보다 새롭습니다",
        help "upgrade banrye", "banrye를 업그레이드하세요";
    another_job(pub other) => "this report is of a different job than {other}", "이 보고서는 {other}과(와) 다른 작업의 것입니다",
        help "grade every shard from the same files, with the same flags and --shard I/N",
        "모든 샤드를 같은 파일, 같은 플래그와 --shard I/N으로 채점하세요";
    repeated_shard(pub shard) => "shard {shard} is repeated", "샤드 {shard}이(가) 중복됩니다",
        help "name each shard's report once", "샤드마다 보고서를 한 번만 지정하세요";
    missing_shards(pub shards) => "a shard is missing: {shards}", "빠진 샤드가 있습니다: {shards}",
        help "grade it with --shard, and name its report too", "--shard로 채점한 뒤 그 보고서도 지정하세요";
}
