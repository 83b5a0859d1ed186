//! Messages about mistakes in `banrye.toml` and `problem.toml`.

use super::wording::messages;

messages! {
    unreadable(pub why) => "{why}", "{why}",
        help "check that it exists and that you may read it", "파일이 있는지, 읽을 권한이 있는지 확인하세요";
    misnamed(pub name) => "this file is not read, since its name is not {name}", "이름이 {name}이(가) 아니어서 이 파일은 읽지 않습니다",
        help "rename it; Windows may be hiding its last ending", "이름을 바꾸세요. Windows가 마지막 확장자를 숨기고 있을 수 있습니다";
    bad_toml(pub error, pub line) => "{error}, in `{line}`", "`{line}` 줄의 문법이 틀렸습니다({error})",
        help "write one `key = value` a line, each key once, with text in \"double quotes\"",
        "한 줄에 `키 = 값`을 하나씩, 키마다 한 번만 쓰고, 글은 \"큰따옴표\"로 감싸세요";
    curly_quotes(pub error, pub line) => "{error}, in `{line}`", "`{line}` 줄의 문법이 틀렸습니다({error})",
        help "use straight quotes (\") in place of curly ones", "둥근 따옴표 대신 곧은 따옴표(\")를 쓰세요";
    backslash(pub error, pub line) => "{error}, in `{line}`", "`{line}` 줄의 문법이 틀렸습니다({error})",
        help "write `/` in paths, or put the text in 'single quotes'", "경로에는 `/`를 쓰거나, 글을 '작은따옴표'로 감싸세요";
    unknown_key(pub typed, pub nearest, pub known) => "unknown key `{typed}`", "알 수 없는 키 `{typed}`",
        help "did you mean `{nearest}`? The keys here are {known}", "혹시 `{nearest}`인가요? 여기에 쓸 수 있는 키: {known}";
    unknown_value(pub typed, pub nearest, pub known) => "unknown value `{typed}`", "알 수 없는 값 `{typed}`",
        help "did you mean `{nearest}`? The values here are {known}", "혹시 `{nearest}`인가요? 여기에 쓸 수 있는 값: {known}";
    missing_key(pub key) => "this table lacks `{key}`", "이 표에 `{key}`이(가) 없습니다",
        help "add the key below the table's heading", "표의 머리글 아래에 그 키를 넣으세요";
    not_one_value(pub kind) => "expected one value, not this {kind}", "값 하나가 와야 하는데 {kind}이(가) 있습니다",
        help "write a number, or text in \"double quotes\"", "숫자를 쓰거나, 글을 \"큰따옴표\"로 감싸세요";
    not_tables(pub key) => "`{key}` must be a list of tables", "`{key}`은(는) 표의 목록이어야 합니다",
        help "start each with a line [[{key}]]", "각각을 [[{key}]] 줄로 시작하세요";
    not_named_tables(pub key) => "`{key}` must hold tables", "`{key}`에는 표가 들어가야 합니다",
        help "start each with a line [{key}.NAME]", "각각을 [{key}.이름] 줄로 시작하세요";
    not_variables() => "`environment` must be a table", "`environment`는 표여야 합니다",
        help "write `environment.NAME = \"value\"` for each variable", "변수마다 `environment.이름 = \"값\"`으로 쓰세요";
    not_a_time(pub typed) => "`{typed}` is not a time between 1 ms and 24 h", "`{typed}`은(는) 1 ms에서 24 h 사이의 시간이 아닙니다",
        help "write one such as 2, \"1.5s\" or \"500ms\"", "2, \"1.5s\", \"500ms\"처럼 쓰세요";
    not_a_size(pub typed) => "`{typed}` is not a size of up to 1024 GiB", "`{typed}`은(는) 1024 GiB 이하의 크기가 아닙니다",
        help "write one such as 256, \"256MiB\" or \"1GB\"", "256, \"256MiB\", \"1GB\"처럼 쓰세요";
    not_a_truth(pub typed) => "`{typed}` is not true or false", "`{typed}`은(는) true나 false가 아닙니다",
        help "write one of the two", "둘 중 하나를 쓰세요";
    not_a_count(pub typed) => "`{typed}` is not a whole number from 0 to 100000", "`{typed}`은(는) 0에서 100000 사이의 정수가 아닙니다",
        help "write one in digits alone, such as 30", "30처럼 숫자만 쓰세요";
    not_a_number(pub typed) => "`{typed}` is not a number from 0 to 1000000", "`{typed}`은(는) 0에서 1000000 사이의 수가 아닙니다",
        help "write one such as 30, 1.5 or 1e-6", "30, 1.5, 1e-6처럼 쓰세요";

    open_quote() => "a quote in this command is not closed", "이 명령의 따옴표가 닫히지 않았습니다",
        help "close it, or write the command as a list of words", "따옴표를 닫거나, 명령을 낱말의 목록으로 쓰세요";
    incomplete_language(pub name) => "[languages.{name}] needs `extensions` and `run`", "[languages.{name}]에는 `extensions`와 `run`이 필요합니다",
        help "add both, such as `extensions = [\"rb\"]` and `run = \"ruby {dir}/{source}\"`",
        "`extensions = [\"rb\"]`, `run = \"ruby {dir}/{source}\"`처럼 둘 다 넣으세요";
    odd_factor(pub name) => "[languages.{name}] has a factor outside 0.1 to 100", "[languages.{name}]의 배수가 0.1에서 100 사이를 벗어납니다",
        help "write 1 for no allowance", "더 허용하지 않으려면 1을 쓰세요";
    bad_pattern(pub name, pub key, pub error) => "[languages.{name}] has a `{key}` pattern that does not parse: {error}",
        "[languages.{name}]의 `{key}` 패턴을 해석할 수 없습니다: {error}",
        help "correct the regular expression", "정규 표현식을 고치세요";

    bad_layout(pub layout, pub flaw) => "the layout `{layout}` {flaw}", "레이아웃 `{layout}`: {flaw}",
        help "write a pattern such as \"*/{member}/**\" or \"**/*_{member}.*\" under `layouts`",
        "`layouts`에 \"*/{member}/**\"나 \"**/*_{member}.*\" 같은 패턴을 쓰세요";
    layout_needs_member() => "must have `{member}` exactly once", "`{member}`가 정확히 한 번 있어야 합니다";
    layout_has_braces() => "may have braces only in `{member}`", "중괄호는 `{member}`에만 쓸 수 있습니다";
    layout_leaves_root() => "must be a path inside the root", "루트 안의 경로여야 합니다";
    layout_has_stars() => "may have `**` only between slashes", "`**`는 슬래시 사이에만 쓸 수 있습니다";
    layout_too_long() => "is too long", "너무 깁니다";

    no_named_problems() => "there is no such folder of problems", "그런 문제 폴더가 없습니다",
        help "correct the path after --problems", "--problems 뒤의 경로를 고치세요";
    no_listed_problems() => "there is no such folder of problems", "그런 문제 폴더가 없습니다",
        help "correct `problems` in banrye.toml, or fetch the folder", "banrye.toml의 `problems`를 고치거나 그 폴더를 받아 오세요";
    unpinned_problems() => "problems from git need an address and a revision", "git에서 문제를 받으려면 주소와 리비전이 필요합니다",
        help "write { git = \"URL\", rev = \"COMMIT\" }; `git ls-remote URL HEAD` prints the newest commit",
        "{ git = \"URL\", rev = \"커밋\" }으로 쓰세요. 최신 커밋은 `git ls-remote URL HEAD`로 알 수 있습니다";
    bad_git_url(pub typed) => "`{typed}` is not the address of a repository", "`{typed}`은(는) 저장소의 주소가 아닙니다",
        help "write the one that `git clone` takes", "`git clone`에 쓰는 주소를 적으세요";
    bad_revision(pub typed) => "`{typed}` is not a commit or a tag", "`{typed}`은(는) 커밋이나 태그가 아닙니다",
        help "write a commit's hash or a tag's name", "커밋의 해시나 태그 이름을 적으세요";
    no_such_revision(pub rev, pub url) => "{url} has no commit or tag `{rev}`", "{url}에 `{rev}` 커밋이나 태그가 없습니다",
        help "a branch will not do, since it moves; `git ls-remote {url}` lists its commit",
        "브랜치는 계속 바뀌므로 쓸 수 없습니다. `git ls-remote {url}`로 그 커밋을 확인하세요";
    cannot_fetch(pub url, pub said) => "cannot fetch the problems from {url}: {said}", "{url}에서 문제를 받아 올 수 없습니다: {said}",
        help "check the address in `problems`, the network, and that `git clone` works without asking for a password",
        "`problems`의 주소와 네트워크, 그리고 `git clone`이 암호를 묻지 않고 되는지 확인하세요";
    git_inside_course(pub path) => "the repository `{path}` lies inside this one", "저장소 `{path}`이(가) 이 저장소 안에 있습니다",
        help "name it in `problems` as a plain folder", "`problems`에 보통 폴더로 적으세요";

    same_subtask_name(pub name) => "two subtasks are called `{name}`", "`{name}`(이)라는 서브태스크가 둘입니다",
        help "rename one", "하나의 이름을 바꾸세요";
    bad_subtask_pattern(pub name, pub error) => "subtask `{name}`: {error}", "서브태스크 `{name}`: {error}",
        help "name a folder under tests/, or give `tests` patterns such as \"small-*\"",
        "tests/ 아래의 폴더 이름을 쓰거나, `tests`에 \"small-*\" 같은 패턴을 쓰세요";
    pattern_matches_no_test(pub pattern, pub name) => "`{pattern}` of subtask `{name}` matches no test",
        "서브태스크 `{name}`의 `{pattern}`에 맞는 테스트가 없습니다",
        help "name a folder under tests/, give `tests` patterns such as \"small-*\", or read validator.group() for hard tests",
        "tests/ 아래의 폴더 이름을 쓰거나, `tests`에 \"small-*\" 같은 패턴을 쓰세요. 강화 테스트를 쓰려면 검증기에서 validator.group()을 읽으세요";
    empty_subtask(pub name) => "subtask `{name}` has no tests", "서브태스크 `{name}`에 테스트가 없습니다",
        help "give it some under `tests`", "`tests`에 테스트를 지정하세요";
    no_earlier_group(pub name, pub wanted) => "`{name}` requires `{wanted}`, which is no earlier subtask or group",
        "`{name}`이(가) 요구하는 `{wanted}`은(는) 앞에 있는 서브태스크나 그룹이 아닙니다",
        help "correct the name, or the order", "이름이나 순서를 고치세요";
    cannot_generate() => "`generated_tests` needs a generator, and beside an interactor a reference",
        "`generated_tests`에는 생성기가 필요하고, 인터랙터가 있으면 정답 코드도 필요합니다",
        help "add one such as generator.py, or remove the key", "generator.py 같은 프로그램을 넣거나 이 키를 지우세요";
    odd_time_limit(pub limit) => "the time limit is {limit}, since a bare number is seconds",
        "단위 없는 수는 초이므로 시간 제한이 {limit}입니다",
        help "for milliseconds, write the unit, as in \"1000ms\"", "밀리초라면 \"1000ms\"처럼 단위를 쓰세요";
    odd_memory_limit(pub limit) => "the memory limit is {limit}, which is hardly meant; a bare number is MiB",
        "메모리 제한이 {limit}인데, 뜻한 값이 아닌 것 같습니다. 단위 없는 수는 MiB입니다",
        help "write it with its unit, as in \"256MiB\"", "\"256MiB\"처럼 단위를 쓰세요";
    odd_tolerance(pub bound) => "a tolerance of {bound} accepts nearly any number", "허용 오차 {bound}은(는) 거의 모든 수를 정답으로 인정합니다",
        help "for six decimal places, write 1e-6", "소수 여섯째 자리까지라면 1e-6으로 쓰세요";
    comparison_beside_checker() => "`compare` and `tolerance` are not used, since the checker decides",
        "체커가 판정하므로 `compare`와 `tolerance`는 쓰이지 않습니다",
        help "remove them, or the checker", "그 키나 체커를 지우세요";
    bad_fallback(pub language, pub typed, pub known) => "`{typed}` cannot be the fallback of {language}", "`{typed}`은(는) {language}의 fallback이 될 수 없습니다",
        help "name another language that reads the same sources ({known}), or write fallback = \"\" for none",
        "같은 소스를 읽는 다른 언어({known})를 쓰거나, 끄려면 fallback = \"\"로 쓰세요";
    included_for_nobody(pub nearest) => "this folder is not named after a language, so no submission gets its files",
        "폴더 이름이 언어 이름이 아니어서 어느 제출에도 이 파일들이 들어가지 않습니다",
        help "if it is meant for submissions, rename it, perhaps to `{nearest}`", "제출에 넣을 파일이라면 `{nearest}` 등으로 이름을 바꾸세요";
}
