// Speaks the protocol for a Java entrant. One thread reads the requests, so the last chance needs no signal.
// The game's adapter defines Adapter and AbaxPosition.
package abax;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** What an entrant may ask of the referee. */
public final class Abax {
  static volatile boolean timeIsUp;
  static volatile double seconds;
  static volatile double gameSecondsLeft = Double.POSITIVE_INFINITY;
  static volatile double deadline;
  static long seed;

  private Abax() {}

  /** Becomes true when the move's time is used up. Return your best move then, within the last chance. */
  public static boolean timeIsUp() {
    return timeIsUp;
  }

  /** The CPU time that this move is allowed. */
  public static double seconds() {
    return seconds;
  }

  /** What is left of that time, by the clock that you are charged by. It is never negative. */
  public static double secondsLeft() {
    return timeIsUp ? 0 : Math.max(0, deadline - ChargedClock.recentSeconds());
  }

  /** The CPU time that was left for the whole game when this move began. Infinity if there is no such budget. */
  public static double gameSecondsLeft() {
    return gameSecondsLeft;
  }

  /** For `new Random(Abax.seed())`. Math.random() is seeded with it already. */
  public static long seed() {
    return seed;
  }
}

/** The clock that the referee charges by. Java's own call for a process's CPU time is slow to load, and no finer. */
final class ChargedClock {
  private static final boolean IS_WALL_TIME = "wall".equals(System.getenv("ABAX_CLOCK"));
  private static final long NANOSECONDS_BETWEEN_READINGS = 1_000_000;
  private static final double TICK_SECONDS = 0.01;
  private static volatile long readAt;
  private static volatile double reading;

  /** This is cheap enough for every node of a search. */
  static double recentSeconds() {
    return System.nanoTime() - readAt < NANOSECONDS_BETWEEN_READINGS ? reading : seconds();
  }

  static synchronized double seconds() {
    reading = IS_WALL_TIME ? System.nanoTime() / 1e9 : cpuSeconds();
    readAt = System.nanoTime();
    return reading;
  }

  /** The sum of utime, stime, cutime and cstime in proc(5). */
  private static double cpuSeconds() {
    try (InputStream file = new FileInputStream("/proc/self/stat")) {
      String stat = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 16);
      long ticks = 0;
      for (int field = 11; field < 15; field++) ticks += Long.parseLong(fields[field]);
      return ticks * TICK_SECONDS;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}

final class Host implements Runnable {
  private static final long STACK_BYTES = 16 << 20;
  private static final PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out));

  private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();
  private final Adapter adapter;
  private final String className;

  private Host(String start) throws Exception {
    String[] words = start.split(" ");
    Abax.seed = Long.parseLong(words[2]);
    Abax.seconds = Double.parseDouble(words[3]);
    Map<String, String> settings = new HashMap<>();
    for (int i = 4; i < words.length; i++) settings.put(words[i].split("=")[0], words[i].split("=")[1]);
    adapter = new Adapter(settings);
    // The first reading loads classes, which no move should pay for.
    ChargedClock.seconds();
    className = new String(Host.class.getResourceAsStream("/abax/entrant-class").readAllBytes(), StandardCharsets.UTF_8);
    // Java has no public way to seed Math.random().
    for (Class<?> holder : Math.class.getDeclaredClasses()) {
      for (Field field : holder.getDeclaredFields()) {
        if (field.getType() == Random.class && field.trySetAccessible()) ((Random) field.get(null)).setSeed(Abax.seed);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Signal.handle(new Signal("INT"), SignalHandler.SIG_IGN);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    System.setIn(InputStream.nullInputStream());
    Host host = new Host(input.readLine());
    new Thread(null, host, "getmove", STACK_BYTES).start();
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Abax.timeIsUp = isLastChance(line);
      host.requests.add(line);
    }
    Runtime.getRuntime().halt(0);
  }

  @Override
  public void run() {
    reply("loading", "");
    try {
      Class<?> type = Class.forName(className);
      Method getmove = findGetmove(type);
      if (getmove == null) {
        String moveType = Adapter.MOVE_TYPES.get(0).getSimpleName();
        reply("error", "getmove must be declared as " + moveType + " getmove(AbaxPosition position)");
        return;
      }
      getmove.setAccessible(true);
      Object entrant = null;
      if (!Modifier.isStatic(getmove.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        entrant = constructor.newInstance();
      }
      reply("ready", "final clock");
      answerRequests(getmove, entrant);
    } catch (Throwable error) {
      fail(error);
    }
  }

  private static Method findGetmove(Class<?> type) {
    try {
      Method method = type.getDeclaredMethod("getmove", AbaxPosition.class);
      return Adapter.MOVE_TYPES.contains(method.getReturnType()) ? method : null;
    } catch (NoSuchMethodException error) {
      return null;
    }
  }

  private void answerRequests(Method getmove, Object entrant) throws Exception {
    Object move = null;
    while (true) {
      // An entrant may leave its own thread interrupted.
      Thread.interrupted();
      String request = requests.take();
      String[] words = request.split(" ", 5);
      if (words[0].equals("clock")) {
        Abax.gameSecondsLeft = Double.parseDouble(words[1]);
        continue;
      }
      if (isLastChance(request)) {
        // getmove has returned by now, and its move is the answer.
        reply("stopped", "");
      } else {
        Abax.seconds = Double.parseDouble(words[3]);
        Abax.deadline = ChargedClock.seconds() + Abax.seconds;
        move = getmove.invoke(entrant, adapter.parsePosition(Integer.parseInt(words[2]), words[4]));
        if (Abax.timeIsUp) continue;
      }
      String fault = adapter.describeFault(move);
      if (fault == null) reply("move", words[1] + " " + move.toString().replace('\n', ' '));
      else reply("illegal", fault);
    }
  }

  /** Given up to make room for reporting a full heap. The collector frees whole regions, so it is as large as one. */
  private static byte[] reserve = new byte[(int) Math.max(1 << 20, Runtime.getRuntime().maxMemory() >> 10)];

  private static void fail(Throwable error) {
    reserve = null;
    while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
      if (error.getCause() == null) break;
      error = error.getCause();
    }
    if (error instanceof OutOfMemoryError) {
      replies.write(OUT_OF_MEMORY, 0, OUT_OF_MEMORY.length);
      return;
    }
    error.printStackTrace();
    String place = "";
    String courseFiles = System.getenv().getOrDefault("ABAX_COURSE_FILES", "").replace('/', ':');
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getModuleName() != null || frame.getClassName().startsWith("abax.")) continue;
      // A student's line comes before a course's, even where it only called the code that failed.
      boolean isCourses = courseFiles.contains(":" + frame.getFileName() + ":");
      if (place.isEmpty() || !isCourses) place = " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")";
      if (!isCourses) break;
    }
    String text = error.toString().replaceAll("\\s+", " ");
    reply("error", text.substring(0, Math.min(text.length(), 1000)) + place);
  }

  /** Made beforehand, since the entrant's static fields may still fill the heap. */
  private static final byte[] OUT_OF_MEMORY = formatReply("memory", "it ran out of memory: Java's heap is full");

  private static boolean isLastChance(String request) {
    return request.startsWith("getfinalmove ");
  }

  private static byte[] formatReply(String word, String rest) {
    return ("@abax " + word + " " + rest + "\n").getBytes(StandardCharsets.UTF_8);
  }

  private static void reply(String word, String rest) {
    System.out.flush();
    byte[] line = formatReply(word, rest);
    replies.write(line, 0, line.length);
  }
}
