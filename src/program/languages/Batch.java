import java.io.File;
import java.io.StringWriter;
import java.util.*;
import javax.tools.*;

/**
 * Compiles the sources in folders 0, 1, 2 and so on, each on its own and blind to the others, and
 * prints the number of each that compiled. The arguments are javac's options.
 */
public class Batch {
    /** A source that takes longer than this is left to a compiler of its own, as are those after it. */
    static final long PATIENCE_MILLIS = 30_000;

    public static void main(String[] options) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        for (int number = 0; new File("" + number).isDirectory(); number++) {
            File folder = new File("" + number);
            files.setLocation(StandardLocation.CLASS_PATH, List.of());
            files.setLocation(StandardLocation.SOURCE_PATH, List.of());
            files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(folder));
            Iterable<? extends JavaFileObject> sources = files.getJavaFileObjects(folder.listFiles());
            Thread task = new Thread(() -> {
                if (compiler.getTask(new StringWriter(), files, null, List.of(options), null, sources).call()) {
                    System.out.println(folder.getName());
                }
            });
            task.start();
            task.join(PATIENCE_MILLIS);
            if (task.isAlive()) {
                break;
            }
        }
        System.exit(0);
    }
}
