// Usage: programs NAME N
#include <algorithm>
#include <iostream>
#include <map>
#include <queue>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

mt19937 generator(7);

vector<int> numbers(int n, int below) {
  vector<int> values(n);
  for (int& value : values) value = generator() % below;
  return values;
}

long wordCounts(int n) {
  unordered_map<string, int> counts;
  for (int value : numbers(n, n)) counts["w" + to_string(1000000000 + value)]++;
  return counts.size();
}

long breadthFirst(int n) {
  vector<vector<int>> edges(n);
  for (int from = 0; from < n; from++) edges[from] = numbers(4, n);
  vector<bool> seen(n);
  vector<int> order{0};
  for (size_t i = 0; i < order.size(); i++)
    for (int to : edges[order[i]])
      if (!seen[to]) seen[to] = true, order.push_back(to);
  return order.size();
}

long heapDrain(int n) {
  priority_queue<int> heap;
  for (int value : numbers(n, 1 << 30)) heap.push(value);
  long total = 0;
  for (; !heap.empty(); heap.pop()) total = total / 2 + heap.top();
  return total;
}

long orderedMap(int n) {
  map<int, int> counts;
  for (int value : numbers(n, 1 << 30)) counts[value]++;
  return counts.size();
}

long bubbleSort(int n) {
  vector<int> values = numbers(n, 1 << 30);
  for (int end = n; end > 1; end--)
    for (int i = 1; i < end; i++)
      if (values[i] < values[i - 1]) swap(values[i], values[i - 1]);
  return values[n / 2];
}

long eraseFront(int n) {
  vector<int> values = numbers(n, 100);
  long total = 0;
  for (; !values.empty(); values.erase(values.begin())) total += values.front();
  return total;
}

long threeSum(int n) {
  vector<int> values = numbers(n, 1 << 20);
  sort(values.begin(), values.end());
  long found = 0;
  for (int a : values)
    for (int b : values) found += binary_search(values.begin(), values.end(), (a + b) / 2);
  return found;
}

long matrixProduct(int n) {
  vector<int> a = numbers(n * n, 10), b = numbers(n * n, 10), c(n * n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
  return c[n * n / 2];
}

long subsetsWithSum(const vector<int>& values, size_t from, int left) {
  if (from == values.size()) return left == 0;
  return subsetsWithSum(values, from + 1, left) + subsetsWithSum(values, from + 1, left - values[from]);
}

long subsetSum(int n) { return subsetsWithSum(numbers(n, 50), 0, 10 * n); }

int main(int, char** arguments) {
  map<string, long (*)(int)> programs{{"wordCounts", wordCounts}, {"breadthFirst", breadthFirst}, {"heapDrain", heapDrain},
                                      {"orderedMap", orderedMap}, {"bubbleSort", bubbleSort},     {"eraseFront", eraseFront},
                                      {"threeSum", threeSum},     {"matrixProduct", matrixProduct}, {"subsetSum", subsetSum}};
  cout << programs.at(arguments[1])(stoi(arguments[2])) << "\n";
}
