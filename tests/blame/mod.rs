//! Whose fault a failure is: the submission's, the problem's or the machine's.

mod agreement;
mod machine;
mod members;
mod problems;
mod runtimes;

use crate::support::Site;

/// Problem `double`, whose generator gives the seeds 1 to 6, and a submission that is wrong on 5 alone.
fn doubling() -> Site {
    let site = Site::new();
    site.test("double", "sample/1", "100\n", "200\n");
    site.write("problems/double/problem.toml", "generated_tests = 6\n");
    site.write("problems/double/generator.sh", "#!/bin/sh\necho $1\n");
    site.write("problems/double/reference.sh", DOUBLE);
    site.write(
        WRONG,
        "#!/bin/sh\nread n\n[ $n = 5 ] && echo 0 || echo $((2 * n))\n",
    );
    site
}

const DOUBLE: &str = "#!/bin/sh\nread n\necho $((2 * n))\n";
const WRONG: &str = "submissions/ant/double.sh";
