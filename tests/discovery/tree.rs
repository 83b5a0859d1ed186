//! Builds study repositories and catalogues, and reads what `list` makes of them.

use std::collections::BTreeMap;

use crate::support::{Run, Site};

pub const PYTHON: &str = "print(sum(map(int, input().split())))\n";
pub const C: &str = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
pub const JAVA: &str =
    "class Main { public static void main(String[] a) { System.out.println(3); } }\n";

const TITLES: &str = "1000 A+B|1012 유기농 배추|1016 제곱 ㄴㄴ 수|1051 숫자 정사각형|1202 보석 도둑|1216 가짜 문제|1238 파티|\
    1260 DFS와 BFS|1261 알고스팟|1406 에디터|1423 원숭이 키우기|1861 성곽 돌기|1913 달팽이|1926 그림|1935 후위 표기식2|\
    1949 우수 마을|2019 달력 하나|2020 달력 둘|2022 사다리|2023 신기한 소수|2024 선분 덮기|2048 달력 셋|2089 -2진수|\
    2110 공유기 설치|2239 스도쿠|2252 줄 세우기|2437 저울|2478 자물쇠|2661 좋은수열|2776 암기왕|3052 나머지|4013 ATM|\
    4949 균형잡힌 세상|5000 빵 정렬|7490 0 만들기|7569 토마토|7576 토마토|8047 손잡이|9095 1, 2, 3 더하기|9367 첩보 활동|\
    10828 스택|11660 구간 합 구하기 5|12100 2048 (Easy)|12918 정리정돈|13116 30번|13459 구슬 탈출|13702 이상한 술집|\
    14501 퇴사|14503 로봇 청소기|15644 구슬 탈출 3|15653 구슬 탈출 4|15686 치킨 배달|16198 에너지 모으기|16562 친구비|\
    16927 배열 돌리기 2|17298 오큰수|20221 달력 넷|20920 영단어 암기는 괴로워|23207 Hanoi|23827 수열 (Easy)|\
    25511 값이 k인 트리 노드의 깊이|koi/2019/2/high/3 검은 돌";

/// A git repository with these programs, and a catalogue beside it.
pub fn study(paths: &[&str]) -> Site {
    let site = Site::new();
    site.write(".git/HEAD", "");
    site.write("banrye.toml", "problems = [\"../catalogue\"]\n");
    for (id, title) in TITLES.split('|').map(|row| row.split_once(' ').unwrap()) {
        let folder = format!(
            "../catalogue/testcase/{}{id}",
            if id.contains('/') { "" } else { "boj/" }
        );
        site.write(
            &format!("{folder}/metadata.yaml"),
            format!("title: \"{title}\"\n"),
        );
        site.write(&format!("{folder}/correct_1.py"), PYTHON);
        site.write(&format!("{folder}/testcase_1.txt"), "1 2\n");
    }
    add(&site, paths);
    site
}

/// Writes a whole program to each path.
pub fn add(site: &Site, paths: &[&str]) {
    for path in paths {
        let text = match path.rsplit('.').next().unwrap() {
            "py" => PYTHON,
            "js" => "console.log(require('fs').readFileSync(0, 'utf8'));\n",
            "kt" => "fun main() { println(3) }\n",
            "c" | "cc" | "cpp" => C,
            _ => JAVA,
        };
        site.write(path, text);
    }
}

pub fn set(site: &Site, settings: &str) {
    site.write(
        "banrye.toml",
        format!("problems = [\"../catalogue\"]\n{settings}\n"),
    );
}

pub fn list(site: &Site, arguments: &[&str]) -> Run {
    site.run(&[&["list", "--json", "-"], arguments].concat())
        .exits(0)
}

/// For each path: a submission's `field`, with `-` for none, or a skipped file's code.
pub fn column(listing: &Run, field: &str) -> BTreeMap<String, String> {
    let json = listing.json();
    let of = |list: &str, field: &str| {
        let text = |value: &serde_json::Value| value.as_str().unwrap_or("-").to_owned();
        json[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| (text(&item["path"]), text(&item[field])))
            .collect::<Vec<_>>()
    };
    of("submissions", field)
        .into_iter()
        .chain(of("skipped", "code"))
        .collect()
}

/// Asserts every row at once, so that a failure shows all that differ.
#[track_caller]
pub fn expect(listing: &Run, field: &str, rows: &[(&str, &str)]) {
    let found = column(listing, field);
    let rows = rows.iter().map(|(path, wanted)| {
        (
            path,
            wanted,
            found.get(*path).map_or("unlisted", String::as_str),
        )
    });
    let wrong: Vec<_> = rows.filter(|(_, wanted, got)| *wanted != got).collect();
    assert!(wrong.is_empty(), "path, expected, got: {wrong:#?}");
}

pub fn paths<'a>(rows: &[(&'a str, &str)]) -> Vec<&'a str> {
    rows.iter().map(|(path, _)| *path).collect()
}
