//! Messages about why a file that was handed in is not graded.

use super::wording::messages;

messages! {
    names_no_problem() => "its path names no known problem; put the problem's id in the name, or grade it alone with -p",
        "경로에 아는 문제가 없습니다. 파일 이름에 문제 번호를 넣거나, 이 파일만 -p로 채점하세요";
    problem_not_known(pub id) => "problem {id} is not known; `banrye new` makes it, or a catalogue (`banrye init`) may have it",
        "{id}번 문제를 찾을 수 없습니다. `banrye new`로 만들거나 카탈로그(`banrye init`)에서 찾아보세요";
    problem_not_in_catalogue(pub id) => "problem {id} is not known, and the catalogue lacks it; `banrye new {id} --from FILE` makes it from its page",
        "{id}번 문제는 카탈로그에도 없습니다. `banrye new {id} --from FILE`로 문제 페이지에서 만들 수 있습니다";
    for_swea() => "it seems to be for SWEA; put the problem's sample_input.txt and sample_output.txt into problems/swea/NUMBER/",
        "SWEA 문제로 보입니다. 문제의 sample_input.txt와 sample_output.txt를 problems/swea/번호/에 넣으세요";
    names_nearly(pub why, pub id) => "{why}. Did you mean {id}?", "{why}. 혹시 {id}인가요?";
    names_other_problem(pub id) => "its path names another problem, {id}; to grade it for this one, name the file itself",
        "경로가 다른 문제({id})를 가리킵니다. 이 문제로 채점하려면 파일을 직접 지정하세요";
    member_nearly(pub member, pub nearest) => "`{member}` is not among the members; did you mean `{nearest}`, who has handed nothing in?",
        "`{member}`은(는) members에 없습니다. 아무것도 제출하지 않은 `{nearest}`을(를) 뜻했나요?",
        help "correct the name here or in banrye.toml", "여기나 banrye.toml의 이름을 고치세요";
    for_another_judge() => "it seems to be for another judge; if not, give the problem with -p",
        "다른 채점 사이트의 문제로 보입니다. 아니라면 -p로 문제를 지정하세요";
    named_as_unit_test() => "it is named as a unit test; if it is a solution, give the problem with -p",
        "단위 테스트로 보이는 이름입니다. 풀이라면 -p로 문제를 지정하세요";
    fits_several_problems(pub ids) => "its path fits several problems ({ids}); put the right id in the name, or give it with -p",
        "경로가 여러 문제({ids})에 해당합니다. 파일 이름에 맞는 번호를 넣거나 -p로 지정하세요";
    title_of_another(pub id, pub other) =>
        "it has the number {id} but the title of {other}; correct the name, or give the problem with -p",
        "번호는 {id}번인데 제목은 {other}번의 것입니다. 이름을 고치거나 -p로 문제를 지정하세요";
    strange_title(pub id, pub title) =>
        "it has the number {id} but not that problem's title, “{title}”; correct the name, or give the problem with -p",
        "번호는 {id}번인데 제목이 “{title}”이(가) 아닙니다. 이름을 고치거나 -p로 문제를 지정하세요";
    shared_title(pub id) =>
        "it has the title of {id}, which other files give to another problem; put the id in the name, or give it with -p",
        "제목은 {id}번과 같지만 다른 파일에서는 다른 문제의 제목입니다. 이름에 번호를 넣거나 -p로 지정하세요";

    stray_link() => "a link that does not lead to one of this member's own files; put the file itself there",
        "이 멤버 자신의 파일을 가리키지 않는 링크입니다. 파일을 직접 넣어 주세요";
    ignored_by_git(pub rule) => "`{rule}` in .gitignore covers it", ".gitignore의 `{rule}`에 해당합니다";
    build_output() => "build output, or an IDE's file", "빌드 결과물이거나 IDE 파일입니다";
    hidden_file() => "hidden, or left by an editor or the system", "숨김 파일이거나 편집기 또는 시스템이 남긴 것입니다";
    problem_folder() => "holds a problem's own files", "문제 파일이 든 폴더입니다";
    executable_beside_source() => "an executable beside its source", "소스 파일 옆에 있는 실행 파일입니다";
    executable_elsewhere() => "an executable outside submissions/; name it to have it graded",
        "submissions/ 밖의 실행 파일입니다. 채점하려면 파일을 직접 지정하세요";
    holds_no_code() => "it holds no code", "코드가 없습니다";
    only_a_helper() => "a helper that another file uses", "다른 파일이 사용하는 보조 파일입니다";
    part_of(pub file) => "a part of {file}", "{file}의 일부입니다";
    project_tool() => "one of a project's tests or build scripts", "프로젝트의 테스트나 빌드 스크립트입니다";
    language_lacks_row(pub ending) => "no language is set up for .{ending} files; add one in banrye.toml",
        ".{ending} 파일의 언어가 설정되어 있지 않습니다. banrye.toml에 언어를 추가하세요";
    unused_header() => "a header that no program includes", "어느 프로그램도 포함하지 않는 헤더입니다";
    is_a_document() => "a document, not a program", "프로그램이 아니라 문서입니다";
    notebook() => "a notebook is not run; export it as a .py file", "노트북은 실행하지 않습니다. .py 파일로 내보내세요";
    typed_into_lms() => "it is a text or a link that was typed into the LMS; ask for the source as a file",
        "LMS에 직접 입력한 글이나 링크입니다. 소스를 파일로 다시 받으세요";
    uncalled_definitions() => "it only defines functions or classes, and its path names no known problem that calls them; \
        the problem's README.md from BaekjoonHub or LeetHub would grade it, and so would its page with `banrye new NUMBER --from FILE`",
        "함수나 클래스만 정의하는데, 그것을 호출하는 문제를 경로에서 찾지 못했습니다. BaekjoonHub나 LeetHub가 저장한 README.md가 있거나, \
        문제 페이지로 `banrye new 번호 --from FILE`을 실행하면 채점할 수 있습니다";
    only_definitions() => "it only defines functions or classes; a solution reads standard input and prints its answer",
        "함수나 클래스만 정의합니다. 풀이는 표준 입력을 읽고 답을 출력해야 합니다";
    not_a_program() => "not a program in a known language; name one with --language, or add one in banrye.toml",
        "아는 언어의 프로그램이 아닙니다. --language로 지정하거나 banrye.toml에 언어를 추가하세요";
    file_too_large(pub most) => "larger than the limit of {most}", "크기 제한({most})을 넘습니다";
    build_too_large(pub name, pub size) => "with {name}, which has {size}, its sources are larger than the limit",
        "크기가 {size}인 {name}을(를) 합치면 소스가 크기 제한을 넘습니다";

    refused_archive(pub why) => "{why}; remove it or pack it again", "{why}. 빼거나 다시 압축하세요";
    nested_too_deep(pub most) => "archives are nested more than {most} deep", "압축 파일이 {most}단계보다 깊이 중첩되어 있습니다";
    too_many_entries(pub most) => "it has more than the limit of {most} entries", "항목 수가 제한 {most}개를 넘습니다";
    unpacks_too_large(pub most) => "it unpacks to more than the limit of {most}", "압축을 풀면 제한({most})을 넘습니다";
    larger_than_stated() => "it is larger than the archive says", "압축 파일에 적힌 크기보다 큽니다";
    leaves_archive() => "its path leads out of the archive", "경로가 압축 파일 밖을 가리킵니다";
    link_in_archive() => "a link; put the file itself there", "링크입니다. 파일을 직접 넣어 주세요";
    empty_archive() => "the archive holds no files", "압축 파일이 비어 있습니다";
    archive_not_opened(pub ending) => "a .{ending} archive is not opened; unpack it, or ask for a zip",
        ".{ending} 압축 파일은 열지 않습니다. 압축을 풀거나 zip으로 다시 받으세요";
    damaged_archive(pub error) => "it cannot be unpacked ({error}); ask for it again, as a plain zip with no password",
        "압축을 풀 수 없습니다 ({error}). 암호 없는 일반 zip으로 다시 받으세요";
    cannot_unpack(pub why) => "cannot unpack an archive into the temporary folder: {why}", "임시 폴더에 압축을 풀 수 없습니다: {why}",
        help "free some space, or set TMPDIR", "공간을 비우거나 TMPDIR을 설정하세요";

    broken_problem(pub id, pub why) => "problem {id} is broken: {why|brief}", "문제 {id}에 오류가 있습니다: {why|brief}";
    unusable_problem(pub id, pub why) => "problem {id} cannot be judged: {why|brief}", "문제 {id}은(는) 채점할 수 없습니다: {why|brief}";
}
