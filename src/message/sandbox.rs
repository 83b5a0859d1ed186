//! Messages about why a sandbox level is unavailable. Each system uses only some of them.
#![allow(dead_code)]

use super::wording::messages;

messages! {
    no_namespaces(pub why) => "user namespaces are forbidden or restricted here (on Ubuntu 24.04, \
        `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0` allows them; \
        Docker's default profile does not): {why}",
        "사용자 네임스페이스가 금지되거나 제한되어 있습니다(Ubuntu 24.04에서는 \
        `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`으로 허용할 수 있고, \
        Docker의 기본 설정에서는 쓸 수 없습니다): {why}";
    no_landlock() => "this kernel has no Landlock; use Linux 5.13 or later, with `landlock` in its `lsm=` boot option",
        "이 커널에는 Landlock이 없습니다. `lsm=` 부팅 옵션에 `landlock`이 있는 Linux 5.13 이상을 쓰세요";
    no_seccomp(pub why) => "this kernel does not take seccomp filters: {why}", "이 커널은 seccomp 필터를 받지 않습니다: {why}";
    nothing_executes() => "programs cannot be executed inside it", "그 안에서 프로그램을 실행할 수 없습니다";
    needs_linux() => "it needs Linux; grade strangers' code in a Linux virtual machine",
        "Linux가 필요합니다. 남의 코드는 Linux 가상 머신에서 채점하세요";
    cannot_mount(pub path, pub why) => "cannot bring {path} into the sandbox: {why}", "{path}을(를) 샌드박스에 넣을 수 없습니다: {why}";
    cannot_confine(pub why) => "cannot confine a process: {why}", "프로세스를 격리할 수 없습니다: {why}";
}
