import java.util.*;

/** Usage: java Programs NAME N */
public class Programs {
  static final Random random = new Random(7);

  static int[] numbers(int n) {
    int[] values = new int[n];
    for (int i = 0; i < n; i++) values[i] = random.nextInt(1 << 30);
    return values;
  }

  static long slidingMaximum(int n) {
    int[] values = numbers(n);
    ArrayDeque<Integer> window = new ArrayDeque<>();
    long total = 0;
    for (int i = 0; i < n; i++) {
      while (!window.isEmpty() && values[window.peekLast()] <= values[i]) window.pollLast();
      window.addLast(i);
      if (window.peekFirst() <= i - 50) window.pollFirst();
      total += values[window.peekFirst()];
    }
    return total;
  }

  static long treeMap(int n) {
    TreeMap<Integer, Integer> counts = new TreeMap<>();
    for (int value : numbers(n)) counts.put(value, 1);
    return counts.size();
  }

  static long arraySort(int n) {
    int[] values = numbers(n);
    Arrays.sort(values);
    return values[n / 2];
  }

  static long linkedListGet(int n) {
    List<Integer> list = new LinkedList<>();
    for (int value : numbers(n)) list.add(value);
    long total = 0;
    for (int i = 0; i < n; i++) total += list.get(i);
    return total;
  }

  static long inversions(int n) {
    int[] values = numbers(n);
    long count = 0;
    for (int i = 0; i < n; i++) for (int j = i + 1; j < n; j++) if (values[i] > values[j]) count++;
    return count;
  }

  static long triangles(int n) {
    int[] sides = numbers(n);
    long count = 0;
    for (int i = 0; i < n; i++)
      for (int j = i + 1; j < n; j++)
        for (int k = j + 1; k < n; k++) if (sides[i] + sides[j] > sides[k]) count++;
    return count;
  }

  public static void main(String[] arguments) throws Exception {
    int n = Integer.parseInt(arguments[1]);
    System.out.println(Programs.class.getDeclaredMethod(arguments[0], int.class).invoke(null, n));
  }
}
