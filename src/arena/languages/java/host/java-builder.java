// Builds a jar, as process/run-builder.ts describes. `FOLDER` alone compiles all of that folder, which is how the host
// is built. `FOLDER MAIN JAR…` compiles an entrant's main file, and only those other sources that it needs.
// Classes are found by what the files declare, since a file named NAME-GAME.java can never match its public class.
import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;
import javax.tools.*;

public final class AbaxBuilder extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private static final int EXIT_SOURCES_AT_FAULT = 65;
  private static final int MAX_ERRORS = 3;
  /** Inline concatenation spares the first move the CPU time of setting up the other kind. */
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-nowarn", "-Xprefer:source", "-XDstringConcat=inline");
  private static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

  private final Path folder;
  private final Map<String, Source> sourceByClass = new TreeMap<>();
  private final Map<String, ByteArrayOutputStream> jarEntries = new TreeMap<>();

  public static void main(String[] args) throws IOException {
    AbaxBuilder builder = new AbaxBuilder(Path.of(args[0]), Stream.of(args).skip(2).map(File::new));
    try {
      if (args.length == 1) builder.compile(builder.allSources());
      else builder.compileEntrant(Path.of(args[1]));
    } catch (RuntimeException | VirtualMachineError error) {
      reject("the compiler gave up: " + (error.getCause() == null ? error : error.getCause()));
    }
    try (ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(System.out))) {
      for (Map.Entry<String, ByteArrayOutputStream> entry : builder.jarEntries.entrySet()) {
        jar.putNextEntry(new ZipEntry(entry.getKey()));
        entry.getValue().writeTo(jar);
      }
    }
  }

  private AbaxBuilder(Path folder, Stream<File> jars) throws IOException {
    super(compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8));
    this.folder = folder;
    fileManager.setLocation(StandardLocation.CLASS_PATH, jars.collect(Collectors.toList()));
    fileManager.setLocation(StandardLocation.SOURCE_PATH, List.of());
    // Otherwise a plugin in one of the entrant's jars would start, even with -proc:none.
    fileManager.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
  }

  private static void reject(String message) {
    System.err.print(message);
    System.exit(EXIT_SOURCES_AT_FAULT);
  }

  private List<Source> allSources() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(path -> Files.isRegularFile(path) && path.toString().toLowerCase(Locale.ROOT).endsWith(".java"))
          .sorted()
          .map(path -> new Source(folder.relativize(path), null))
          .collect(Collectors.toList());
    }
  }

  private void compileEntrant(Path main) throws IOException {
    List<String> entrantClasses = new ArrayList<>();
    DiagnosticCollector<JavaFileObject> syntax = new DiagnosticCollector<>();
    JavacTask parser = (JavacTask) compiler.getTask(new StringWriter(), this, syntax, OPTIONS, null, allSources());
    for (CompilationUnitTree unit : parser.parse()) {
      Path path = Path.of(unit.getSourceFile().getName());
      for (Tree declaration : unit.getTypeDecls()) {
        if (!(declaration instanceof ClassTree)) continue;
        ClassTree type = (ClassTree) declaration;
        String name = (unit.getPackageName() == null ? "" : unit.getPackageName() + ".") + type.getSimpleName();
        if (!path.equals(main)) sourceByClass.merge(name, new Source(path, name), (a, b) -> likelier(a, b, main));
        else if (type.getMembers().stream().anyMatch(AbaxBuilder::isGetmove)) entrantClasses.add(name);
      }
    }
    // A file that is too broken to declare its class is found by its name, so that the error is shown in that file.
    for (Diagnostic<? extends JavaFileObject> error : syntax.getDiagnostics()) {
      if (error.getKind() != Diagnostic.Kind.ERROR || error.getSource() == null) continue;
      Path path = Path.of(error.getSource().getName());
      String name = path.getFileName().toString().replaceFirst("[.]\\w+$", "");
      boolean isKnown = path.equals(main) || sourceByClass.values().stream().anyMatch(source -> source.path.equals(path));
      if (!isKnown) sourceByClass.putIfAbsent(name, new Source(path, name));
    }
    compile(List.of(new Source(main, null)));
    if (entrantClasses.size() != 1) reject("exactly one class of " + main + " must have a method named getmove");
    newEntry("abax/entrant-class").write(entrantClasses.get(0).getBytes(StandardCharsets.UTF_8));
  }

  private static boolean isGetmove(Tree member) {
    return member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("getmove");
  }

  /** Of two files that declare a class: the one named after it, then the one beside the main file. A tie is an error. */
  private static Source likelier(Source a, Source b, Path main) {
    int order =
        Comparator.comparing(Source::isNamedAfterClass)
            .thenComparing(source -> Objects.equals(source.path.getParent(), main.getParent()))
            .compare(a, b);
    if (order == 0 && !a.path.equals(b.path)) a.rival = b.path;
    return order >= 0 ? a : b;
  }

  private void compile(List<Source> sources) {
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    if (compiler.getTask(new StringWriter(), this, diagnostics, OPTIONS, null, sources).call()) return;
    String errors =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .limit(MAX_ERRORS)
            .map(this::describe)
            .collect(Collectors.joining("; "));
    reject(errors.isEmpty() ? "the compiler gave up, perhaps for lack of memory" : errors);
  }

  private String describe(Diagnostic<? extends JavaFileObject> error) {
    String place = error.getSource() == null ? "" : error.getSource().getName() + ":" + error.getLineNumber() + ": ";
    String message = error.getMessage(Locale.ROOT).replaceAll("\\s*\n\\s*", ", ").replaceAll(" +", " ");
    return place + "error: " + message.replace(folder + File.separator, "");
  }

  private OutputStream newEntry(String name) {
    jarEntries.put(name, new ByteArrayOutputStream());
    return jarEntries.get(name);
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean deep)
      throws IOException {
    if (location != StandardLocation.SOURCE_PATH) return super.list(location, packageName, kinds, deep);
    return sourceByClass.values().stream()
        .filter(source -> source.className.substring(0, Math.max(0, source.className.lastIndexOf('.'))).equals(packageName))
        .collect(Collectors.toList());
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Source ? ((Source) file).className : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return a.toUri().equals(b.toUri());
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
    return new SimpleJavaFileObject(folder.toUri(), kind) {
      @Override
      public OutputStream openOutputStream() {
        return newEntry(name.replace('.', '/') + kind.extension);
      }
    };
  }

  private final class Source extends SimpleJavaFileObject {
    final Path path;
    final String className;
    /** Another file with as good a claim to the class. */
    Path rival;

    Source(Path path, String className) {
      super(folder.resolve(path).toUri(), Kind.SOURCE);
      this.path = path;
      this.className = className;
    }

    boolean isNamedAfterClass() {
      return path.endsWith(className.substring(className.lastIndexOf('.') + 1) + ".java");
    }

    @Override
    public String getName() {
      return path.toString();
    }

    @Override
    public boolean isNameCompatible(String name, Kind kind) {
      return !name.endsWith("-info") || path.endsWith(name + kind.extension);
    }

    /** Unlike javac's own reading, this accepts a byte-order mark, and comments that are not UTF-8. */
    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      if (rival != null) reject(className + " is declared in both " + path + " and " + rival + "; keep one");
      return new String(Files.readAllBytes(folder.resolve(path)), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
    }
  }
}
