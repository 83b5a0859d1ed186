//! Messages about the machine's failures: files, the cache, the sandbox and the toolchains.

use super::wording::messages;

messages! {
    system_error(pub error) => "{error}", "{error}";
    not_found() => "No such file or directory", "파일이나 폴더가 없습니다";
    not_permitted() => "Permission denied", "권한이 없습니다";
    is_a_folder() => "Is a directory", "폴더입니다";
    not_a_folder() => "Not a directory", "폴더가 아닙니다";
    no_space() => "No space left on device", "디스크에 남은 공간이 없습니다";
    not_a_regular_file() => "it is a pipe, a device or a folder, not a regular file", "일반 파일이 아니라 파이프, 장치 또는 폴더입니다";
    path_not_utf8() => "its path is not UTF-8", "경로가 UTF-8이 아닙니다";
    cannot_read(pub path, pub why) => "cannot read {path}: {why}", "{path}을(를) 읽을 수 없습니다: {why}";
    cannot_write(pub path, pub why) => "cannot write {path}: {why}", "{path}에 쓸 수 없습니다: {why}";
    changed_meanwhile(pub path) => "{path} was changed while it was in use", "사용하는 도중에 {path}이(가) 바뀌었습니다",
        help "grade again", "다시 채점하세요";
    interrupted() => "interrupted", "중단됨";

    no_home_for_cache() => "there is no home folder for the cache", "캐시를 둘 홈 폴더가 없습니다",
        help "set BANRYE_CACHE_DIR", "BANRYE_CACHE_DIR을 설정하세요";
    not_judged(pub count, pub why) => "{count|submission} could not be judged: {why}", "제출 {count}개를 채점하지 못했습니다: {why}";
    cache_unusable(pub path, pub why) => "cannot write to the cache in {path}: {why}", "{path}의 캐시에 쓸 수 없습니다: {why}",
        help "free some space, or set BANRYE_CACHE_DIR to another folder",
        "공간을 비우거나 BANRYE_CACHE_DIR을 다른 폴더로 설정하세요";
    build_unreadable() => "a build that was just written cannot be read", "방금 쓴 빌드를 읽을 수 없습니다";
    cache_in_use() => "another grader is using the cache", "다른 채점기가 캐시를 쓰고 있습니다",
        help "clear it when that has finished", "그 작업이 끝난 뒤에 비우세요";

    no_sandbox(pub level, pub why) => "the `{level}` sandbox cannot be set up: {why}", "`{level}` 샌드박스를 준비할 수 없습니다: {why}";
    cannot_start_process(pub why) => "cannot start a process or thread: {why}", "프로세스나 스레드를 시작할 수 없습니다: {why}";
    no_temporary_folder(pub why) => "cannot make a temporary folder (set TMPDIR to one that you can write): {why}",
        "임시 폴더를 만들 수 없습니다(TMPDIR을 쓸 수 있는 폴더로 설정하세요): {why}";
    no_scratch_folder(pub why) => "cannot prepare the scratch folder; see whether the disk is full: {why}",
        "작업 폴더를 준비할 수 없습니다. 디스크가 가득 찼는지 확인하세요: {why}";
    temporary_disk_full() => "the disk that holds the temporary folder is full", "임시 폴더가 있는 디스크가 가득 찼습니다",
        help "free some space, or set TMPDIR", "공간을 비우거나 TMPDIR을 설정하세요";
    keeper_died() => "the sandbox's helper process died; the machine may be out of memory",
        "샌드박스의 보조 프로세스가 죽었습니다. 컴퓨터의 메모리가 부족할 수 있습니다";
    machine_too_busy() => "the machine is too busy to time this run", "컴퓨터가 너무 바빠 실행 시간을 잴 수 없습니다",
        help "grade it again", "다시 채점하세요";
    killed_from_outside() => "it was killed from outside; the machine may be out of memory",
        "밖에서 강제로 종료되었습니다. 컴퓨터의 메모리가 부족할 수 있습니다",
        help "close other programs or lower -j, and grade again", "다른 프로그램을 닫거나 -j를 낮춘 뒤 다시 채점하세요";
    under_ceilings(pub why, pub ceilings) => "{why} (the grader runs under {ceilings})", "{why} (채점기가 {ceilings} 아래에서 실행 중입니다)";
    ceiling_too_low(pub ceilings) => "it failed under {ceilings}, which may allow less than it was promised",
        "{ceilings} 아래에서 실패했습니다. 이 설정은 약속한 제한보다 적게 허용할 수 있습니다",
        help "start the grader from a shell without that `ulimit`", "그 `ulimit`이 없는 셸에서 채점기를 실행하세요";

    missing_tool(pub tool) => "needs `{tool}`, which is not installed or not on PATH",
        "`{tool}`이(가) 필요한데, 설치되어 있지 않거나 PATH에 없습니다",
        help "install it, or name another command under [languages] in banrye.toml",
        "설치하거나, banrye.toml의 [languages]에 다른 명령을 지정하세요";
    missing_toolchain(pub why) => "{why}", "{why}",
        help "install it, or name another command under [languages] in banrye.toml; \
        `missing_toolchain = \"skip\"` there skips such files",
        "설치하거나, banrye.toml의 [languages]에 다른 명령을 지정하세요. \
        `missing_toolchain = \"skip\"`을 넣으면 이런 파일을 건너뜁니다";
    not_installed(pub tool) => "`{tool}` is not installed", "`{tool}`이(가) 설치되어 있지 않습니다";
    cannot_run(pub tool, pub why) => "cannot run {tool}: {why}", "{tool}을(를) 실행할 수 없습니다: {why}";
    broken_toolchain(pub tool, pub title, pub name, pub why) =>
        "{tool}: the {title} toolchain fails on a correct program: {why}",
        "{tool}: {title} 도구가 올바른 프로그램에서도 실패합니다: {why}",
        help "repair it, or its commands under [languages.{name}] in banrye.toml",
        "도구를 고치거나, banrye.toml의 [languages.{name}]에 있는 명령을 고치세요";
    tool_said(pub text) => "{text}", "{text}";
    wrong_sum(pub printed) => "it printed `{printed}` for 20 + 22", "20 + 22의 답으로 `{printed}`을(를) 출력했습니다";
}
