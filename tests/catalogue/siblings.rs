//! Java files that share a folder.

use crate::needs;
use crate::support::Site;

/// Prints `expression`, where `a` and `b` are the two numbers.
fn solution(class: &str, expression: &str) -> String {
    format!(
        "package week1;\nimport java.util.*;\npublic class {class} {{ public static void main(String[] s) {{\n\
         Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt();\n\
         System.out.println({expression}); }} }}\n"
    )
}

#[test]
fn a_file_gets_the_classes_that_it_lacks_and_keeps_the_librarys() {
    needs!("javac");
    let site = Site::new();
    site.test("1000-sum", "1", "20 22\n", "42\n");
    site.write(
        "submissions/ant/Borrows_1000.java",
        solution("Borrows_1000", "new Pair(a, b).sum"),
    );
    site.write(
        "submissions/ant/Library_1000.java",
        solution("Library_1000", "new Stack<Integer>().push(a + b)"),
    );
    let others = "package week1;\nimport java.util.List;\n\
                  class Pair { int sum; Pair(int a, int b) { sum = List.of(a).get(0) + b; } }\n\
                  class Unfinished { Missing part; }\n";
    site.write("submissions/ant/Others.java", others);
    site.write(
        "submissions/ant/Stack.java",
        "package week1;\npublic class Stack<T> { int push(T x) { return 0; } }\n",
    );
    site.write(
        "submissions/bee/Lacks_1000.java",
        solution("Lacks_1000", "new Pair(a, b).sum"),
    );
    site.grade(&[])
        .gives("Borrows_1000.java", "AC")
        .gives("Library_1000.java", "AC")
        .gives("Lacks_1000.java", "CE");
}
