//! Lists the words in study repositories' paths that are neither a title nor a person's name.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::text::is_hangul;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordClass {
    Boj,
    OtherJudge,
    /// Another judge's abbreviation, which elsewhere may be a word or somebody's initials.
    JudgeAbbreviation,
    /// Says that the number beside it counts weeks, days, levels or the like.
    Counter,
    Month,
    /// A level of difficulty.
    Tier,
    /// Says nothing about the problem or the member: `main`, `solution`, a language.
    Filler,
    /// A remark on one attempt.
    Note,
    /// An algorithm or a data structure.
    Topic,
    Textbook,
    /// Names a folder of old work or of former members.
    Archive,
}

const WORDS: [(WordClass, &str); 11] = [
    (
        WordClass::Boj,
        "boj bj baekjoon baekjun backjoon backjun beakjoon beakjun baekjoonhub baek acmicpc solvedac 백준",
    ),
    (
        WordClass::OtherJudge,
        "swea swexpert swexpertacademy programmers programers programmer pgs pgms prgms leetcode leet codetree \
         softeer goorm jungol codeforces atcoder codeup algospot hackerrank codility projecteuler spoj uva poj \
         kakao 프로그래머스 프머 리트코드 코드트리 소프티어 정올 코드포스 코드업 알고스팟 구름톤 카카오",
    ),
    (
        WordClass::JudgeAbbreviation,
        "sea sw swe pro prog prg pgm pg psg pm pr lc ltc ct cdt cf jo jol",
    ),
    (
        WordClass::Counter,
        "week weeks wk day days month year round season session step level lv class part unit section team group \
         st nd rd th spring summer fall autumn winter 주 주차 회 회차 일 일차 월 년 년도 차 차시 기 조 팀 반 장 강 단계 \
         레벨 시즌 학기 분기 상반기 하반기 번대 째 주째 첫째주 둘째주 셋째주 넷째주 여름 겨울 방학",
    ),
    (
        WordClass::Month,
        "january february march april may june july august september october november december jan feb mar apr \
         jul aug sep sept oct nov dec",
    ),
    (
        WordClass::Tier,
        "bronze silver gold platinum diamond ruby unrated easy medium hard 브론즈 실버 골드 플래티넘 플레티넘 플래 \
         다이아 루비",
    ),
    (
        WordClass::Filler,
        "main solution solutions sol solve solved answer problem problems prob question task no num number code \
         codes source sources src app index java python py pypy cpp cc js javascript node kotlin kt rust go swift \
         language algorithm algorithms algo study ps practice homework hw assignment exercise exercises home com \
         org test tests codingtest coding contest daily weekly common util utils lib libs template templates docs \
         doc images image img assets scripts resources notes readme etc misc temp tmp members member users people \
         students submissions sql samsung ssafy 번 문제 풀이 코드 소스 정답 자바 파이썬 알고리즘 스터디 과제 숙제 \
         연습 실습 공통 개인 추가 필수 선택 기타 기출 삼성 역량 테스트 코딩 코테 모의 대회 공부 정리 개념 이론 \
         자료 양식 리드미 템플릿 멤버 문제집 유형 기초 기본 심화",
    ),
    (
        WordClass::Note,
        "v ver version re retry again try final fix fixed fail failed wrong wa tle mle ac ok copy new other another \
         fast slow naive review refactor 다시 복습 재풀이 재도전 실패 성공 오답 틀림 시간초과 메모리초과 런타임 에러 \
         미완 미완성 미구현 미해결 수정 최종 최종본 개선 최적화 참고 참조 다른 사람 방법 방식 버전 사용 이용 활용 \
         풀기 해설 답안 제출 리팩토링 복사본 첫번째 두번째 세번째 시도",
    ),
    (
        WordClass::Topic,
        "dp dfs bfs greedy graph graphs tree trees sort sorting search binarysearch binary bruteforce backtracking \
         implementation implement simulation string strings math stack queue deque heap hash hashing set map array \
         list linkedlist priorityqueue datastructure datastructures dynamicprogramming dynamic twopointer \
         twopointers slidingwindow prefixsum unionfind disjointset dijkstra floyd floydwarshall bellmanford mst \
         kruskal prim topologicalsort topology shortestpath segmenttree trie bitmask bitmasking recursion \
         recursive combination permutation combinatorics geometry numbertheory divideandconquer divide basic \
         basics 구현 그리디 탐욕법 그래프 트리 정렬 탐색 이분 이진 완전 완탐 브루트포스 백트래킹 시뮬레이션 문자열 \
         수학 스택 큐 덱 힙 해시 배열 리스트 우선순위큐 자료구조 동적 계획법 다이나믹 프로그래밍 투포인터 \
         슬라이딩 윈도우 누적합 유니온파인드 분리집합 다익스트라 플로이드 워셜 와샬 벨만포드 크루스칼 프림 위상 \
         최단경로 최단거리 세그먼트 트라이 비트마스킹 비트마스크 재귀 반복문 조건문 입출력 조합 순열 기하 정수론 \
         분할정복 메모이제이션 바텀업 탑다운",
    ),
    (
        WordClass::Textbook,
        "book textbook chap chapter ch lecture inflearn 교재 예제 강의 이코테 인프런",
    ),
    (
        WordClass::Archive,
        "archive archives archived old former alumni past previous prev legacy backup inactive retired graduated \
         goodbye zz 탈퇴 탈퇴자 졸업 졸업생 이전 지난 과거 보관 보관함 아카이브 백업 휴면",
    ),
];

/// The syllables that nearly all Korean names start with.
const SURNAMES: &str = "김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하곽성차주우구민나진지엄채원\
    천방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉사부궁";

/// Each line holds the spellings of one judge, and starts with the name that we use for it.
const JUDGE_SPELLINGS: [&str; 7] = [
    "programmers programers programmer pgs pgms prgms pro prog prg pgm pg psg pm pr kakao \
     프로그래머스 프머 카카오",
    "swea swexpert swexpertacademy sea sw swe",
    "leetcode leet lc ltc 리트코드",
    "codetree ct cdt 코드트리",
    "softeer 소프티어",
    "jungol jo jol 정올",
    "codeforces cf 코드포스",
];

/// A word of more bytes than this is not tried as a compound.
const MAX_COMPOUND_LENGTH: usize = 36;

/// Returns the class of a word that is in the lists exactly as it is.
pub fn look_up(word: &str) -> Option<WordClass> {
    static CLASSES: LazyLock<HashMap<&str, WordClass>> = LazyLock::new(|| {
        let mut classes = HashMap::new();
        for (class, words) in WORDS {
            for word in words.split_whitespace() {
                classes.insert(word, class);
            }
        }
        classes
    });
    CLASSES.get(word).copied()
}

/// Returns a word's class. Korean runs words together, so a compound of listed words has the class
/// of its first part. Each part must have two syllables or more.
pub fn class_of(word: &str) -> Option<WordClass> {
    if let Some(class) = look_up(word) {
        return Some(class);
    }
    if word.is_ascii() || word.len() > MAX_COMPOUND_LENGTH {
        return None;
    }

    for (index, _) in word.char_indices().skip(2) {
        let (first, rest) = word.split_at(index);
        if let Some(class) = look_up(first)
            && rest.chars().count() > 1
            && class_of(rest).is_some()
        {
            return Some(class);
        }
    }
    None
}

/// Returns our name for the judge that a word stands for, unless that is BOJ or none.
pub fn other_judge_name(word: &str) -> Option<&str> {
    if !matches!(
        class_of(word),
        Some(WordClass::OtherJudge | WordClass::JudgeAbbreviation)
    ) {
        return None;
    }
    for spellings in JUDGE_SPELLINGS {
        if spellings.split(' ').any(|spelling| spelling == word) {
            return spellings.split(' ').next();
        }
    }
    Some(word)
}

pub fn is_korean_name(word: &str) -> bool {
    word.chars().count() == 3
        && word.chars().all(is_hangul)
        && word.starts_with(|first| SURNAMES.contains(first))
}
