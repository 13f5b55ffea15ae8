// linear FILE CALLS: prints the best sum of a file of 32-bit integers, and the CPU seconds of one call.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <vector>

// noipa: the repeated calls must not be merged into one.
__attribute__((noipa)) int64_t maxSubSum(const std::vector<int32_t>& values) {
  int64_t best = 0, sum = 0;
  for (int32_t value : values) {
    sum = std::max<int64_t>(0, sum + value);
    best = std::max(best, sum);
  }
  return best;
}

int main(int, char** argv) {
  std::vector<int32_t> values(std::filesystem::file_size(argv[1]) / 4);
  std::ifstream(argv[1], std::ios::binary).read(reinterpret_cast<char*>(values.data()), values.size() * 4);
  const int calls = std::atoi(argv[2]);
  int64_t best = maxSubSum(values);
  const std::clock_t start = std::clock();
  for (int i = 0; i < calls; i++) best = maxSubSum(values);
  std::printf("%lld %.9f\n", static_cast<long long>(best), double(std::clock() - start) / CLOCKS_PER_SEC / calls);
}
