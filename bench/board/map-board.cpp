// `map-board WORKLOAD SIZE`: the same board on two std::maps. Prints its measurement as JSON.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <vector>
#ifdef __GLIBC__
#include <malloc.h>
#endif

struct Cell {
  int32_t x, y;
  uint64_t key() const { return uint64_t(x) << 32 | uint32_t(y); }
};

class Board {
 public:
  explicit Board(int32_t size) : size(size) {}

  const Cell* insert(int64_t id, Cell cell) {
    if (id < 1 || !contains(cell)) return nullptr;
    auto [player, added] = byId.try_emplace(id, cell);
    if (!added) return nullptr;
    if (byCell.try_emplace(cell.key(), id).second) return &player->second;
    byId.erase(player);
    return nullptr;
  }

  const Cell* find(int64_t id) const {
    auto player = byId.find(id);
    return player == byId.end() ? nullptr : &player->second;
  }

  const Cell* moveTo(int64_t id, Cell to) {
    auto player = byId.find(id);
    if (player == byId.end() || !contains(to)) return nullptr;
    Cell& from = player->second;
    if (to.x != from.x && to.y != from.y && std::abs(to.x - from.x) != std::abs(to.y - from.y)) return nullptr;
    if (!byCell.try_emplace(to.key(), id).second) return nullptr;
    byCell.erase(byCell.find(from.key()));
    from = to;
    return &from;
  }

  uint32_t remove(int64_t id) {
    auto player = byId.find(id);
    if (player == byId.end()) return 0;
    byCell.erase(byCell.find(player->second.key()));
    byId.erase(player);
    return 1;
  }

 private:
  bool contains(Cell cell) const { return cell.x >= 1 && cell.y >= 1 && cell.x <= size && cell.y <= size; }

  int32_t size;
  std::map<int64_t, Cell> byId;
  std::map<uint64_t, int64_t> byCell;
};

// Zero where the allocator does not say.
static size_t liveBytes() {
#ifdef __GLIBC__
  return mallinfo2().uordblks;
#else
  return 0;
#endif
}

static uint32_t digest(const Cell* cell) { return cell ? cell->x + 3 * cell->y : 0; }

int main(int, char** argv) {
  std::vector<double> work(std::filesystem::file_size(argv[1]) / sizeof(double));
  std::ifstream(argv[1], std::ios::binary).read(reinterpret_cast<char*>(work.data()), work.size() * sizeof(double));
  const size_t phaseLength = work.size() / 4, baseline = liveBytes();

  Board board(std::atoi(argv[2]));
  double seconds[4];
  uint32_t checksums[4];
  size_t bytes = 0;
  auto measure = [&](size_t phase, auto operation) {
    const std::clock_t start = std::clock();
    uint32_t checksum = 0;
    for (size_t i = phase * phaseLength; i < (phase + 1) * phaseLength; i += 3) {
      checksum = checksum * 31 + operation(int64_t(work[i]), Cell{int32_t(work[i + 1]), int32_t(work[i + 2])});
    }
    seconds[phase] = double(std::clock() - start) / CLOCKS_PER_SEC;
    checksums[phase] = checksum;
    bytes = std::max(bytes, liveBytes() - baseline);
  };
  measure(0, [&](int64_t id, Cell cell) { return digest(board.insert(id, cell)); });
  measure(1, [&](int64_t id, Cell) { return digest(board.find(id)); });
  measure(2, [&](int64_t id, Cell cell) { return digest(board.moveTo(id, cell)); });
  measure(3, [&](int64_t id, Cell) { return board.remove(id); });

  std::printf("{\"seconds\":[%f,%f,%f,%f],\"checksums\":[%u,%u,%u,%u],\"bytes\":%zu}\n", seconds[0], seconds[1],
              seconds[2], seconds[3], checksums[0], checksums[1], checksums[2], checksums[3], bytes);
}
