//! The messages about class lists, the owners of files, exceptions and open questions.

use super::wording::messages;

messages! {
    old_workbook() => "this is a workbook in Excel's old format, or one with a password", "엑셀의 옛 형식(.xls)이거나 암호가 걸린 통합 문서입니다",
        help "save it as .xlsx with no password, or as CSV", "암호 없는 .xlsx나 CSV로 저장하세요";
    unreadable_workbook(pub why) => "this workbook cannot be read: {why}", "이 통합 문서를 읽을 수 없습니다: {why}",
        help "save it again as .xlsx, or as CSV", ".xlsx나 CSV로 다시 저장하세요";
    several_sheets(pub sheets) => "several of its sheets hold such a table: {sheets}", "이런 표가 있는 시트가 여럿입니다: {sheets}",
        help "put all the rows on one sheet, and remove or hide the others", "모든 행을 한 시트에 모으고 나머지 시트는 지우거나 숨기세요";
    unclosed_quote(pub line) => "a quote on line {line} is never closed", "{line}번째 줄의 따옴표가 닫히지 않았습니다",
        help "close it, or save the file again from a spreadsheet", "따옴표를 닫거나 스프레드시트에서 다시 저장하세요";
    not_a_class_list() => "no row has the headings of a class list, of Moodle's grading worksheet or of Canvas's gradebook",
        "수강생 명단, Moodle의 채점 워크시트, Canvas의 성적표 어느 것의 머리글도 찾을 수 없습니다",
        help "give the student numbers a heading such as `학번` or `ID`, and the names one such as `성명` or `Name`",
        "학번 열에는 `학번`이나 `ID`, 이름 열에는 `성명`이나 `Name` 같은 머리글을 붙이세요";
    class_list_is_empty() => "it has headings, and no student under them", "머리글 아래에 학생이 없습니다",
        help "add a row for each student", "학생마다 한 행을 적으세요";
    not_a_participant(pub line) => "this looks like Moodle's worksheet, but line {line} does not start with a participant",
        "Moodle의 워크시트로 보이는데 {line}번째 줄이 참가자 번호로 시작하지 않습니다",
        help "remove that line, or download the worksheet again", "그 줄을 지우거나 워크시트를 다시 내려받으세요";
    heading_repeated(pub heading) => "the heading `{heading}` stands twice", "머리글 `{heading}`이(가) 두 번 나옵니다",
        help "put all the students under one row of headings", "모든 학생을 머리글 하나 아래에 적으세요";
    number_is_rounded(pub typed) => "the student number `{typed}` has lost its digits", "학번 `{typed}`의 자릿수가 손상되었습니다",
        help "use the .xlsx file, or format the column as text before you save it as CSV",
        ".xlsx 파일을 쓰거나, 열의 서식을 텍스트로 바꾼 뒤 CSV로 저장하세요";
    roster_name_repeated(pub name, pub line) => "{name} is on line {line} too, and nothing tells the two apart",
        "{name}이(가) {line}번째 줄에도 있는데 둘을 구별할 수 없습니다",
        help "add a column with their student numbers", "학번 열을 추가하세요";
    lms_needs_roster() => "--lms needs a class list to fill in", "--lms에는 성적을 채울 명단이 필요합니다",
        help "give it with --roster, or as `roster` in banrye.toml", "--roster나 banrye.toml의 `roster`로 알려 주세요";
    lms_writes_csv() => "--lms writes CSV, and Excel would not open that under this name", "--lms는 CSV를 쓰는데, 이 이름으로는 엑셀에서 열리지 않습니다",
        help "give it a name that ends in .csv", ".csv로 끝나는 이름을 주세요";
    unreadable_metadata(pub why) => "Gradescope's list of submitters cannot be read: {why|brief}",
        "Gradescope의 제출자 목록을 읽을 수 없습니다: {why|brief}",
        help "export the submissions again", "제출물을 다시 내보내세요";

    not_a_sheet_of_exceptions() => "no row has the headings of exceptions", "예외의 머리글이 있는 행이 없습니다",
        help "start with a row such as `member,problem,score,reason`", "`member,problem,score,reason` 같은 행으로 시작하세요";
    unknown_column(pub typed, pub heading, pub known) => "`{typed}` stands under the heading `{heading}`, which is no key or stands twice",
        "`{typed}`이(가) 있는 열의 머리글 `{heading}`은(는) 알 수 없거나 두 번 나옵니다",
        help "an exception has these columns: {known}", "예외에 쓸 수 있는 열: {known}";
    reason_is_missing() => "this row has no `reason`", "이 행에 `reason`이 없습니다",
        help "give one; the student sees it on their page", "사유를 적으세요. 학생의 피드백에 나옵니다";
    not_a_time_in_sheet(pub typed) => "`{typed}` is not a date with a time, or can be read in two ways",
        "`{typed}`은(는) 날짜와 시각을 모두 갖추지 않았거나 두 가지로 읽힙니다",
        help "write it as 2026-03-09 23:59", "2026-03-09 23:59처럼 적으세요";
    not_an_adjustment(pub typed) => "`{typed}` is not a number of points from -100 to 100", "`{typed}`은(는) -100부터 100까지의 점수가 아닙니다",
        help "write it as 5 or -10", "5나 -10처럼 적으세요";
    score_may_be_a_share(pub typed) => "the score {typed} may be a cell that Excel shows as a percentage",
        "점수 {typed}은(는) 엑셀이 백분율로 보여 주는 칸일 수 있습니다",
        help "write the points out of 100, such as 80; if you do mean {typed}, write `{typed}점`",
        "80처럼 100점 만점의 점수로 적으세요. 정말 {typed}점이라면 `{typed}점`이라고 적으세요";
    exception_is_misplaced(pub own, pub other) => "this exception stands under the assignment `{own}`, but looks meant for `{other}`",
        "이 예외는 과제 `{own}` 아래에 있는데 `{other}`의 것으로 보입니다",
        help "say which with a line `assignment = \"{other}\"` or `assignment = \"{own}\"`",
        "`assignment = \"{other}\"`나 `assignment = \"{own}\"` 줄을 넣어 어느 쪽인지 밝히세요";
    exception_may_be_misplaced(pub last) => "this exception counts for `{last}`, since that is the last assignment above it",
        "이 예외는 바로 위의 과제인 `{last}`에 적용됩니다",
        help "add a line `assignment = \"{last}\"` to it, or the name of the assignment that you meant",
        "`assignment = \"{last}\"` 줄을 넣거나, 뜻한 과제의 이름을 적으세요";
    exception_for_no_file(pub path) => "`{path}` is not among the files, so this exception does nothing",
        "`{path}` 파일이 없어 이 예외는 적용되지 않습니다",
        help "write the path as `banrye list` prints it", "`banrye list`에 나오는 경로를 그대로 적으세요";
    name_is_shared(pub name, pub all) => "`{name}` is the name of several students: {all}", "`{name}`은(는) 여러 학생의 이름입니다: {all}",
        help "give the student number, or what stands in the brackets", "학번이나 괄호 안의 값을 적으세요";

    set_aside() => "an exception says that it is nobody's work", "예외에 따라 누구의 제출물도 아닙니다";
    teachers_sheet() => "it is the class list or the sheet of exceptions", "수강생 명단이거나 예외 시트입니다";
    file_of_the_lms() => "it is the LMS's own file", "LMS가 만든 파일입니다";
    awaits_samples() => "its path names no problem, so `grade` tries it on each problem's samples",
        "경로에 문제 이름이 없어 `grade`가 문제마다 예제로 시험해 봅니다";
    passes_no_samples() => "its path names no problem, and it passes no problem's samples",
        "경로에 문제 이름이 없고, 어느 문제의 예제도 통과하지 못합니다";
    passes_several_samples(pub ids) => "its path names no problem, and it passes the samples of several: {ids}",
        "경로에 문제 이름이 없고, 여러 문제의 예제를 통과합니다: {ids}";
    samples_not_tried() => "its path names no problem, and it could not be tried on every problem's samples",
        "경로에 문제 이름이 없고, 모든 문제의 예제로 시험해 보지는 못했습니다";

    names_nobody() => "whose work is it? Its path names nobody in the class", "누구의 제출물인가요? 경로에 수강생의 학번이나 이름이 없습니다";
    owner_is_unclear(pub members) => "whose work is it? Its path points to {members}, and does not settle it",
        "누구의 제출물인가요? 경로가 {members}을(를) 가리키지만 확실하지 않습니다";
    owner_is_not_listed(pub member) => "whose work is it? {member} is not on the class list", "누구의 제출물인가요? {member}은(는) 명단에 없습니다";
    may_be_shared(pub members) => "who shares it with {members}? Its name suggests a group or a partner",
        "{members} 말고 누구의 제출물인가요? 이름으로 보아 조나 짝이 있는 것 같습니다";
    which_problem(pub why) => "which problem is it for? {why}", "어느 문제의 풀이인가요? {why}";
    may_be_missing_work(pub member) => "is it {member}'s missing work? If not, this row sets it aside. If it is, write `member` and `score` in place of `file`",
        "{member}이(가) 과제로 낸 파일인가요? 아니라면 아래 행으로 제외하세요. 맞다면 `file` 대신 `member`와 `score`를 적으세요";
    give_a_score(pub why) => "what does it earn? It cannot be graded: {why}", "몇 점인가요? 채점할 수 없는 파일입니다: {why}";
    fix_and_grade_again(pub problem, pub why) => "{problem} could not be judged: {why}. Fix that and grade again, or give a score",
        "{problem}을(를) 채점하지 못했습니다: {why}. 원인을 고쳐 다시 채점하거나 점수를 주세요";
    has_judge_error() => "there was a judge error", "채점 오류가 있었습니다";
    is_a_draft() => "Moodle has the work as a draft that was never submitted, and it counts once it has a time",
        "Moodle에 제출하지 않은 초안으로 남아 있습니다. 제출 시각을 정하면 반영됩니다";
    worksheet_time_unread(pub typed) => "the worksheet's time `{typed}` cannot be read, so it is not known whether the work was late",
        "워크시트의 시각 `{typed}`을(를) 읽을 수 없어 지각인지 알 수 없습니다";
    worksheet_date_unclear(pub typed) => "the work is late, unless `{typed}` in the worksheet is an extension",
        "워크시트의 `{typed}`이(가) 기한 연장이 아니라면 지각입니다";
}
